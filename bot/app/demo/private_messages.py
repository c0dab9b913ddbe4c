"""In SimCord, a private message counts as its channel's last, although the channel never has it.

There is no option for that, so this wraps a method of its backend, which the demo's tests check.
"""

from typing import Any

import simcord


def keep_out_of_last_message_id(env: simcord.Env) -> None:
    backend: Any = env.backend
    commit = backend.commit_message

    def commit_message(message: Any, **options: Any) -> Any:
        channel = backend.get_channel(message.channel_id)
        last = channel.last_message_id
        committed = commit(message, **options)
        if message.is_ephemeral:
            channel.last_message_id = last
        return committed

    backend.commit_message = commit_message
