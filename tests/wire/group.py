"""Members in one channel. With several seats, cards go: one to each, the up card, and again."""

BOTH_WIN = "T T T T T 7"


def members(bot, *names, **how):
    channel_id = how.pop("channel_id", None) or bot.player().channel_id
    return [bot.player(channel_id=channel_id, name=name, **how) for name in names]


async def bet(bot, player, amount="10"):
    reply = await player.slash("bj", amount=amount)
    await bot.settle()
    return reply.message


async def press(bot, player, label, message=None):
    """On their hand, unless another message is given."""
    reply = await player.press(message or player.hand, label)
    await bot.settle()
    return reply.form or reply.message


async def deal(bot, cards, *players):
    await bot.stack(players[0], cards)
    await players[0].slash("blackjack table")
    for player in players:
        await bet(bot, player)
    if "Deal now" in labels(players[0].hand):
        await press(bot, players[0], "Deal now")


def labels(message):
    return [message.controls[name]["label"] for name in message.buttons]


def public(player):
    return [message for message in player.screen if not message.is_private and message.parts]


def private(player):
    return [message for message in player.screen if message.is_private]
