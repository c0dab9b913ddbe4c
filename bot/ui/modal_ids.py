"""The stamp at the end of a form's `custom_id`, which is new each time that the form is opened.

Phones show the values that they first saw for an id. The stamp also has a digest of what each
field showed, so that a submission tells what was changed in it, even after a restart.
"""

import hashlib
import secrets
from collections.abc import Iterable, Mapping
from textwrap import wrap

from bot.ui.components import Component, walk

_MARK = "#"
_BYTES = 3
"""An id has 100 characters: this leaves 63 beside the stamp of a form with five fields."""


def stamped(submit: str, fields: Iterable[Component]) -> str:
    shown = (_digest(c["custom_id"], _filled_in(c)) for c in walk(fields) if "custom_id" in c)
    return f"{submit}{_MARK}{secrets.token_hex(_BYTES)}{''.join(shown)}"


def unstamped(custom_id: str) -> str:
    return custom_id.partition(_MARK)[0]


def changed(custom_id: str, entered: Mapping[str, str]) -> dict[str, str]:
    """The fields whose values differ from those that the form showed."""
    shown = wrap(custom_id.partition(_MARK)[2], 2 * _BYTES)[1:]
    return {name: value for name, value in entered.items() if _digest(name, value) not in shown}


def _filled_in(control: Component) -> str:
    chosen = (option["value"] for option in control.get("options", ()) if option.get("default"))
    return control.get("value") or "".join(chosen)


def _digest(name: str, value: str) -> str:
    return hashlib.blake2s(ascii((name, value)).encode(), digest_size=_BYTES).hexdigest()
