"""Which servers a process looks after."""

from dataclasses import dataclass
from math import gcd


def shard_of(guild_id: int, count: int) -> int:
    return (guild_id >> 22) % count


@dataclass(frozen=True, slots=True)
class Shards:
    """The shards that this process runs. The default covers every server."""

    count: int = 1
    ids: tuple[int, ...] = (0,)

    def own(self, guild_id: int) -> bool:
        return shard_of(guild_id, self.count) in self.ids

    def overlap(self, other: "Shards") -> bool:
        """Whether any server belongs to both sets of shards, even if their counts differ."""
        common = gcd(self.count, other.count)
        return not {i % common for i in self.ids}.isdisjoint(i % common for i in other.ids)

    @property
    def share(self) -> float:
        return len(self.ids) / self.count

    @property
    def lead(self) -> bool:
        """One process syncs commands and uploads art: the one with shard 0."""
        return 0 in self.ids
