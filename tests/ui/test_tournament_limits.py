import pytest

from bot.casino.settings.layers import MAX_BET, Settings
from bot.features.schedule.entry import (
    MAX_TOURNAMENTS,
    Recurrence,
    Repeat,
    ScheduleEntry,
    ScheduleKind,
)
from bot.features.tournaments.opening import Terms
from bot.features.tournaments.pool import prizes_due
from bot.features.tournaments.tournament import MAX_ENTRANTS, Entrant, Status, Tournament
from bot.game.chips import CHIP
from bot.runtime.caller import Place
from bot.runtime.catalogs import LANGUAGES
from bot.ui.components import MAX_TEXT, length, walk
from bot.ui.i18n import translator_with
from bot.ui.screen import Screen
from bot.ui.views.schedule import coming_up
from bot.ui.views.tournaments import archive_screen, lobby_screen, standings_screen

SETTINGS = Settings(chip_name="_" * 16, chip_emoji=f"<a:{'e' * 32}:{10**18}>")


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("status", [Status.OPEN, Status.PLAYING, Status.FINISHED])
def test_seventy_with_the_longest_names_who_all_tie_fit_a_message(language, status):
    entrants = [Entrant(n, n, "_" * 32, 0, 99_999 * CHIP + 50) for n in range(MAX_ENTRANTS)]
    tournament = Tournament(Place(1, 10**18), 9999, language, MAX_BET, MAX_BET, 100, 2**31, status)
    tournament.round, tournament.entrants, tournament.settings = 100, entrants, SETTINGS
    for entrant, prize in prizes_due(tournament):
        entrant.prize = prize
    tr = translator_with(language, SETTINGS)
    when = Recurrence(2**31, Repeat.MONTHLY)
    terms = Terms(MAX_BET, 100, 60)._asdict()
    entry = ScheduleEntry(tournament.place, ScheduleKind.TOURNAMENT, language, when, terms, 2**31)
    coming = coming_up(tr, [entry] * MAX_TOURNAMENTS)

    for screen in (
        lobby_screen(tournament),
        Screen(*archive_screen(tr, tournament, 9999, user_id=69).to_components(), coming),
        standings_screen(tr, tournament, user_id=69, page=0),
    ):
        texts = [part.get("content", "") for part in walk(screen.to_components())]
        assert length("".join(texts)) <= MAX_TEXT
