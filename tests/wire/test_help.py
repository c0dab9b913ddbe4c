import re

import pytest

from bot.ui.commands import key_of, leaves
from bot.ui.components import MAX_TEXT, length, walk
from bot.ui.i18n import translator_for
from bot.ui.views.help import help_screen
from tests.standin.live import ADMIN


async def listed_for(player):
    """The commands that can be clicked, over all the pages."""
    page, names = (await player.slash("help")).message, []
    for number in range(10):
        names += re.findall(r"^(?:`.*?` )?</([^:]+):\d+> ", page.text, re.MULTILINE)
        if not (following := page.button(f"help:{number}")):
            break
        page = (await player.click(page, following)).message
    return sorted(set(names))


@pytest.mark.parametrize("locale", ["en-US", "ja"])
async def test_help_mentions_each_command_that_the_member_may_use(bot, locale):
    every = sorted(command.qualified_name for command in leaves(bot.client.tree))

    assert await listed_for(bot.player(locale=locale, permissions=ADMIN)) == every
    assert await listed_for(bot.player(locale=locale)) == [n for n in every if "casino" not in n]


async def test_help_leads_with_five_commands_and_can_go_back_to_them(bot):
    ann = bot.player()
    first = (await ann.slash("help")).message

    rest = (await ann.press(first, "All commands")).message

    names = re.findall(r"</([^:]+):", first.text)
    assert names == ["blackjack bet", "blackjack rules", "daily", "balance", "leaderboard"]
    assert (await ann.press(rest, "Back")).message.text == first.text


async def test_help_for_five_times_the_commands_fits_and_loses_none(bot):
    commands = list(leaves(bot.client.tree)) * 5

    pages = [
        help_screen(translator_for("ja"), commands, page).to_components() for page in range(20)
    ]

    last = pages.index(pages[-1])
    texts = [
        "\n".join(part.get("content", "") for part in walk(page)) for page in pages[: last + 1]
    ]
    assert last > 1
    assert max(length(text.replace("\n", "")) for text in texts) <= MAX_TEXT
    for command in leaves(bot.client.tree):
        about = re.escape(translator_for("ja")(f"{key_of(command)}.about"))
        assert len(re.findall(rf"</{command.qualified_name}:\d+> {about}", "".join(texts))) == 5
