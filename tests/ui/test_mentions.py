import re

import pytest

from bot.features.exchange.unbelievaboat import UnbelievaBoat
from bot.runtime.catalogs import LANGUAGES, catalog
from bot.ui.components import MAX_TEXT, text
from bot.ui.i18n import translator_for, use_mentions, with_mentions
from bot.ui.mentions import linked, unlinked
from bot.ui.screen import Screen
from tests.cogs.room import Room
from tests.standin.unbelievaboat import TOKEN, UnbelievaBoatStandIn

BET = "</blackjack bet:7>"
MENTIONS = {"/blackjack bet": BET, "/ブラックジャック ベット": BET, "/daily": "</daily:8>"}


@pytest.mark.parametrize(
    ("entry", "shown"),
    [
        ("Try `/daily`.", "Try </daily:8>."),
        ("`/blackjack bet 10` or `/daily`", f"{BET} `10` or </daily:8>"),
        ("`/ブラックジャック ベット 10` で", f"`/ブラックジャック ベット 10` {BET} で"),
        ("`/dailyx`, `/blackjack` and /daily", "`/dailyx`, `/blackjack` and /daily"),
    ],
)
def test_a_command_in_backticks_becomes_a_mention_and_back(entry, shown):
    assert linked(entry, MENTIONS) == shown
    assert unlinked(shown) == entry
    assert linked(entry, {}) == entry


def test_what_a_member_typed_stays_text():
    use_mentions(MENTIONS)

    assert "`/daily`" in translator_for("en")("refusal.amount_unreadable", typed="/daily")


async def test_a_screen_that_mentions_would_overfill_has_text_instead():
    def shown(room):
        parts = Screen(text("x" * (MAX_TEXT - room)), text(BET)).to_components()
        return parts[1]["content"]

    assert shown(len(BET)) == BET
    assert shown(len(BET) - 1) == "`/blackjack bet`"


async def test_every_command_that_a_catalog_names_can_be_clicked(tmp_path):
    async with (
        UnbelievaBoatStandIn() as boat,  # a bot without an exchange lacks its commands
        Room(str(tmp_path / "blackjack.db"), cash_api=UnbelievaBoat(TOKEN, boat.url)) as room,
    ):
        ids = {command.name: command.id for command in await room.bot.tree.fetch_commands()}
        groups = {
            f"`/{translator_for(language)(f'command.{name}.name')}`"
            for name in ids
            for language in LANGUAGES
            if hasattr(room.bot.tree.get_command(name), "commands")
        }
    entries = [entry for language in LANGUAGES for entry in catalog(language).values()]
    named = {typed for entry in entries for typed in re.findall("`/[^`]+`", entry)} - groups

    assert len(named) > 20
    for typed in named:
        mention = re.search(r"</(\w+)[^:]*:(\d+)>", with_mentions(typed))
        assert mention, f"{typed} is not a command"
        assert int(mention[2]) == ids[mention[1]]
