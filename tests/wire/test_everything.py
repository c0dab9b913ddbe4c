"""Every command and control is used, in each language, so the stand-in checks all that is sent.

A new command is found by itself, and so is any control on its answer. If this test says that
something was never accepted, add a scene that brings about the state that it needs.
For one language alone, add `-k "[de]"`.
"""

import re
import sqlite3
from contextlib import closing
from dataclasses import replace
from functools import partial

import pytest
from discord import Locale

from bot.casino.bank.chip_name import forms_of
from bot.casino.tables.points import HANDS_A_DAY
from bot.casino.tables.table import IDLE_SECONDS
from bot.features.admin.service import PAGE
from bot.features.coach.service import HISTORY_PAGE
from bot.runtime.catalogs import FALLBACK, LANGUAGES, catalog, nearest_language
from bot.runtime.translations import needs_work
from bot.ui.i18n import Translator
from tests.standin.live import ADMIN
from tests.standin.messages import Form
from tests.standin.payloads import snowflake
from tests.standin.player import Player
from tests.wire.crawler import CHIP_NAME, TEXT_FOR, Cast, Crawler, commands_in

PAIR = "8 T 8 7 2 2"


async def play(cast, cards="T T T 7"):
    await cast.bot.stack(cast.actor, cards)
    return await cast.actor.play_on(await cast.actor.open_round())


async def dealt(cards, cast):
    await cast.bot.stack(cast.actor, cards)
    return await cast.actor.slash("blackjack bet", amount="10")


async def bet_waiting(cast):
    await cast.friend.slash("blackjack table")
    return await cast.actor.slash("blackjack bet", amount="10")


async def solo(cast):
    await cast.bot.stack(cast.actor, "T T T 7", solo=True)
    return await cast.actor.play_on((await cast.actor.slash("blackjack solo", amount="10")).message)


async def group_round(cast):
    await cast.bot.stack(cast.actor, "T T T T T 7")
    await bet_waiting(cast)
    await cast.friend.slash("blackjack bet", amount="10")
    await cast.bot.settle()
    window = cast.bot.discord.table_in(cast.channel.id)
    dealt = await cast.friend.click(window, window.button("deal:1"))
    return await cast.friend.play_on(dealt.message)


async def private_hand(cast):
    await cast.bot.stack(cast.actor, "T T T T T 7")
    await bet_waiting(cast)
    await cast.friend.slash("blackjack bet", amount="10")
    await cast.bot.wait(15)
    return await cast.actor.slash("blackjack table")


async def all_lost(cast):
    cast.actor.user_id = snowflake(days_ago=365)
    await cast.bot.stack(cast.actor, "T T 6 9")
    return await cast.actor.play_on((await cast.actor.slash("bj", amount="all")).message)


async def finished_ten(cast):
    for _ in range(HANDS_A_DAY - 1):  # A new server has had one hand.
        await dealt("A 9 T 7", cast)
    return await cast.actor.slash("balance")


async def finished_shoe(cast):
    """A change of decks ends it. Waiting would ring the timers of every earlier table."""
    await play(cast)
    await cast.bot.configure(cast.actor.guild_id, decks=2)
    await cast.actor.play_on(await cast.actor.open_round())
    await cast.bot.configure(cast.actor.guild_id, decks=6)


async def many_rounds(cast):
    for _ in range(HISTORY_PAGE):
        await play(cast)


async def many_grants(cast):
    for _ in range(PAGE + 1):
        await cast.actor.slash("casino grant", member=cast.friend, amount="1", reason="a prize")


async def many_members(cast):
    members = [replace(cast.friend, user_id=snowflake(days_ago=365)) for _ in range(PAGE + 1)]
    for member in members:
        await member.slash("daily")
    return members


async def many_bars(cast):
    for member in await many_members(cast):
        await cast.actor.slash("casino bar", member=member)


async def friend_barred(cast):
    await cast.actor.slash("casino bar", member=cast.friend)


async def settings_changed(cast):
    await cast.bot.configure(cast.actor.guild_id, seats=5)
    return await cast.actor.slash("casino settings")


async def season_planned(cast):
    asked = (await cast.actor.slash("casino season", ends=TEXT_FOR["ends"])).message
    await cast.actor.click(asked, asked.buttons[0])
    return await cast.actor.slash("casino season")


async def schedule_paused(cast):
    asked = (await cast.actor.slash("casino tournament", fee="5", rounds=1, repeat="daily")).message
    await cast.actor.click(asked, asked.buttons[0])
    await cast.bot.client.services.tournaments.wind_up(cast.actor.guild_id, cast.channel.id)
    return await cast.actor.slash("casino schedule")


async def events_set_up(cast):
    panel = (await cast.actor.slash("casino settings")).message
    await cast.actor.submit((await cast.actor.click(panel, "bj:set_up")).form)
    return await cast.actor.slash("casino schedule")


async def import_with_choices(cast):
    with closing(sqlite3.connect(":memory:")) as db:
        for table in ("balances", "wallets"):
            db.execute(f"CREATE TABLE {table} (user_id, cash, bank, level)")
            db.execute(f"INSERT INTO {table} VALUES (?, 1, 2, 3)", (cast.friend.user_id,))
        return await cast.actor.slash("casino import", file=db.serialize())


async def import_in_doubt(cast):
    file = f"user_id,coins,banko\n{cast.friend.user_id},50,200".encode()
    return await cast.actor.slash("casino import", file=file)


async def import_with_three_decimals(cast):
    file = f"user_id,balance\n{cast.friend.user_id},5.000".encode()
    return await cast.actor.slash("casino import", file=file)


async def tournament_entered(cast):
    lobby = (await cast.actor.slash("casino tournament", fee="5", rounds=1)).message
    await cast.friend.click(lobby, lobby.buttons[0])
    return await cast.actor.click(lobby, lobby.buttons[0])


async def two_tournaments(cast):
    for _ in range(2):
        await cast.actor.slash("casino tournament", fee="5", rounds=1, minutes=1)
        await cast.bot.wait(60)


async def role_for_sale(cast):
    page = (await cast.actor.slash("casino roles")).message
    form = (await cast.actor.select(page, "bj:pick_role", cast.role)).form
    return await cast.actor.submit(form, price="5", days="1")  # so that it can be bought again


async def prize_put_up_for_sale(cast):
    for entered in ({"purpose": ["season"], "price": ""}, {"purpose": ["shop"], "price": "5"}):
        page = (await cast.actor.slash("casino roles")).message
        form = (await cast.actor.select(page, "bj:pick_role", cast.role)).form
        reply = await cast.actor.submit(form, **entered)
    return reply


async def bought_role_for_moderators(cast):
    cast = replace(cast, role=await cast.bot.discord.add_role(cast.actor.guild_id, "Patron"))
    page = (await role_for_sale(cast)).message
    buyer, role = replace(cast.friend, user_id=snowflake(days_ago=365)), str(cast.role.id)
    asked = (await buyer.select((await buyer.slash("shop")).message, "bj:shop_pick", role)).message
    await buyer.click(asked, asked.buttons[0])
    await cast.actor.select(page, "bj:unlist_role", role)
    panel = (await cast.actor.slash("casino settings")).message
    page = (await cast.actor.click(panel, panel.button("moderators:0"))).message
    return await cast.actor.select(page, "bj:moderator_role", cast.role)


BEFORE = {
    "blackjack history": many_rounds,
    "blackjack leave": bet_waiting,
    "blackjack phrase": play,
    "blackjack tournaments": two_tournaments,
    "blackjack verify": finished_shoe,
    "casino bars": many_bars,
    "casino ledger": many_grants,
    "casino log": many_grants,
    "casino unbar": friend_barred,
    "casino void": partial(dealt, PAIR),
    "leaderboard": many_members,
    "shop": role_for_sale,
}
"""What a command needs first, to be accepted or to have a second page."""
WAITS = "blackjack tournaments"
"""A wait rings the timers of all that came before it, which is slow. So this command goes first."""
LEFT_TO_TIME_OUT = [
    *(partial(dealt, cards) for cards in (PAIR, "T A 9 7", "T A A 7")),
    tournament_entered,
]
"""The first scenes, whose hands and tournaments then run out of time."""
SCENES = [
    *(play, solo, all_lost, finished_ten, group_round, private_hand),
    *(bet_waiting, schedule_paused, events_set_up),
    *(prize_put_up_for_sale, bought_role_for_moderators),
    *(settings_changed, season_planned, import_with_choices, import_in_doubt, role_for_sale),
    import_with_three_decimals,
]
"""Each ends with an answer whose controls no command shows by itself.

A control is followed only where it is first met, so stacked shoes come before random ones.
"""


@pytest.fixture
def refusals(monkeypatch):
    seen, word = [], Translator.refusal

    def listen(tr, refusal):
        seen.append(refusal.reason)
        return word(tr, refusal)

    monkeypatch.setattr(Translator, "refusal", listen)
    return seen


@pytest.fixture
def sentences(bot, monkeypatch):
    """Each that is written once the bot has started, with its language and its key."""
    seen, write = set(), Translator.__call__

    def listen(tr, key, /, **facts):
        seen.add((tr.language, key, sentence := write(tr, key, **facts)))
        return sentence

    monkeypatch.setattr(Translator, "__call__", listen)
    return seen


async def new_server(bot, locale):
    """So that a new season or a deletion spoils nothing for the next command."""
    guild_id = await bot.discord.add_guild()
    channel = await bot.discord.add_channel(guild_id)
    await bot.configure(guild_id, chip_name=CHIP_NAME)
    actor = Player(bot.discord, guild_id, channel.id, locale=locale, permissions=ADMIN)
    friend = replace(actor, user_id=snowflake(days_ago=365), name="bob")
    admins = await bot.discord.add_role(guild_id, "Admin", permissions=ADMIN, position=50)
    actor.role_ids.add(admins.id)
    cast = Cast(bot, actor, friend, await bot.discord.add_role(guild_id, "VIP"), channel)
    await play(cast, "T T 2 7")  # a mistake, for the coach to mark
    await friend.slash("daily")

    async def new_cast():
        channel = await bot.discord.add_channel(guild_id)
        here = partial(replace, channel_id=channel.id)
        return replace(cast, actor=here(actor), friend=here(friend), channel=channel)

    return new_cast


def read_in(shown):
    """All that a member reads on a message or a form."""
    parts = [*shown.parts, *(each for part in shown.parts for each in part.get("options", ()))]
    kinds = ("label", "description", "placeholder")
    whole = ("title", shown.title) if isinstance(shown, Form) else ("content", shown.text)
    return [whole, *((kind, part[kind]) for part in parts for kind in kinds if part.get(kind))]


def check_language(language, sentences, replies):
    """Each answer is from the catalog, and English stands in only where `translations` says so."""
    assert {(other, key) for other, key, _ in sentences if other != language} == set()
    listed = {} if language == FALLBACK else needs_work(language)
    known = {*(key.removesuffix(".other") for key in catalog(language)), *listed}
    assert {key for _, key, _ in sentences} - known == set()
    worded = {sentence for _, _, sentence in sentences if re.search(r"[^\W\d]{2}", sentence)}
    for reply in replies:
        whole = "\n".join(text for _, text in read_in(reply.form or reply.message))
        assert any(sentence in whole for sentence in worded), whole


@pytest.mark.parametrize("language", LANGUAGES)
async def test_every_command_and_control_is_used(
    bot, discord, refusals, sentences, language, monkeypatch
):
    locale = next(each.value for each in Locale if nearest_language(each.value) == language)
    monkeypatch.setattr("bot.ui.views.help.MAX_TEXT", 2000)  # so that it has pages in any language
    monkeypatch.setattr("bot.ui.views.schedule.ENTRIES_PER_PAGE", 1)
    monkeypatch.setattr("bot.ui.views.tournaments.PLACES_PER_PAGE", 1)
    crawler, commands = Crawler(refusals), dict(commands_in(discord.rest.commands))

    async def typed(name, options, cast):
        if name in BEFORE:
            await BEFORE[name](cast)
        return await crawler.type(cast, name, options)

    async def use(name):
        options, new_cast = commands[name], await new_server(bot, locale)
        required = [option for option in options if option.get("required")]
        for given in [required, *([*required, each] for each in options if each not in required)]:
            await crawler.explore(new_cast, partial(typed, name, given))

    await use(WAITS)
    for scene in LEFT_TO_TIME_OUT:
        await crawler.explore(await new_server(bot, locale), scene)
    await bot.wait(IDLE_SECONDS)
    for scene in SCENES:
        await crawler.explore(await new_server(bot, locale), scene)
    for name in commands:
        if name != WAITS:
            await use(name)

    everything = {f"/{name}" for name in commands} | bot.client.router._routes.keys()
    missed = {
        name: crawler.refused.get(name, "not reached") for name in everything - crawler.accepted
    }
    assert not missed, str(missed)
    assert discord.failed_clicks == []
    check_language(language, sentences, crawler.replies)
    names = forms_of(catalog(language).get("format.chip_name", "chips"))
    chips = re.compile(rf"(?i)\bchips?\b|{'|'.join(names)}")
    for shown in {*(r.form or r.message for r in crawler.replies), *discord.rest.messages.values()}:
        is_about_stacks = any("@-" in part.get("custom_id", "") for part in shown.parts)
        is_about_stacks |= getattr(shown, "text", "").startswith("🏆 **")
        for kind, tr in read_in(shown):
            assert is_about_stacks or shown in crawler.after_reset or not chips.search(tr), tr
            assert kind == "content" or not re.search(r"</\w|\\", tr), tr
