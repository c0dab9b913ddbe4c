"""Another address for Discord. discord.py has no option for one, so this sets its class
attributes, which it does not document. `tests/process` runs through them."""

import discord
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

_DISCORDS_GATEWAY = DiscordWebSocket.DEFAULT_GATEWAY


def use_addresses(api_url: str | None, gateway_url: str | None) -> None:
    if api_url:
        Route.BASE = api_url.rstrip("/")
    if gateway_url:
        DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(gateway_url)


async def keep_to_gateway(client: discord.AutoShardedClient) -> None:
    """Left to count its own shards, discord.py would also take the address that comes with them."""
    if client.shard_count is None and DiscordWebSocket.DEFAULT_GATEWAY != _DISCORDS_GATEWAY:
        client.shard_count, _, _ = await client.http.get_bot_gateway()
