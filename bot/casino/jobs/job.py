"""The base class of long work, and the batch that each of its stages is handed."""

from abc import abstractmethod
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, ClassVar, TypeAlias

from pydantic import BaseModel

from bot.store.base import Tx

if TYPE_CHECKING:  # importing it would make `export` load all the code for tables
    from bot.casino.tables.dealer import Moment


@dataclass
class Cursor:
    """How far a job has got. It is stored with each batch, in the batch's own transaction."""

    stage: str = ""
    position: int = 0
    """How far the stage has got, in a unit of its own choosing. Each stage starts at 0."""
    changed: int = 0
    """The job's result."""


@dataclass
class Batch:
    """One transaction of a job."""

    tx: Tx
    guild_id: int
    moment: "Moment"
    limit: int
    """About how many rows a stage may change before it lets other servers have a turn."""
    cursor: Cursor = field(default_factory=Cursor)

    @property
    def now(self) -> int:
        return int(self.moment.now)


Stage: TypeAlias = Callable[[Batch], Awaitable[bool]]
"""Does one batch of work, and returns whether there is more to do."""


class Job(BaseModel, frozen=True, defer_build=True):
    """A job's fields are stored, so that the next start can finish it.

    `bot/features/maintenance/jobs.py` lists the kinds. The names of a kind, its fields and its
    stages are stored too, so renaming one needs a migration.
    """

    kind: ClassVar[str]
    pauses_server: ClassVar[bool] = True
    """Whether the server must wait until the job is done, so that nobody sees it half done."""
    can_be_audited: ClassVar[bool] = True
    """Whether the books balance between its batches."""

    @abstractmethod
    def stages(self) -> dict[str, Stage]:
        """Return the stages by name, in the order in which they run."""
