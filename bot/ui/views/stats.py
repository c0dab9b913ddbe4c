"""A member's statistics, for this season and for all time."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict

from bot.casino.history.rounds import Stats
from bot.features.coach.service import Report
from bot.features.points.service import DaysRecord
from bot.features.tournaments.record import Tally
from bot.game.chips import CHIP
from bot.ui.components import Accent, button, custom_id, picture, row, separator, text
from bot.ui.i18n import Translator
from bot.ui.screen import Screen, panel


def stats_screen(
    tr: Translator,
    report: Report | None,
    tallies: Sequence[Tally],
    days: DaysRecord | None,
    image: bytes | None,
    name: str | None,
    *,
    coached: bool,
    may_post: bool,
) -> Screen:
    """With a name, it is for others to read."""
    stats = report.stats if report else None
    heading = tr("stats.heading") if name is None else tr("stats.heading_of", name=name)
    parts = [text(heading, _record(tr, stats) if stats else tr("stats.none_yet"))]
    if report and stats and coached and (coaching := list(_coaching(tr, stats, report.to_review))):
        parts += [separator(), text(*coaching)]
    if report and image:
        caption = tr("stats.chart", count=len(report.winnings) - 1)
        parts += [picture("bankroll.png", tr("stats.chart_alt")), text(caption)]
    best_days = tr("points.record", best=days.best_day, count=days.longest_run) if days else None
    parts += [separator(), text(*_all_time(tr, report, tallies), best_days)]
    if may_post:
        parts.append(row(button(tr("button.post"), custom_id("post_stats"))))
    return panel(Accent.GOLD, *parts, files={"bankroll.png": image} if image else {})


def _all_time(tr: Translator, report: Report | None, tallies: Sequence[Tally]) -> Iterator[str]:
    yield tr("stats.all_time")
    if report and report.all_time.rounds:
        yield tr("stats.all_rounds", **asdict(report.all_time))
    for is_challenge, played, won in tallies:
        yield tr("stats.challenges" if is_challenge else "stats.tournaments", won=won, of=played)
    if report and report.all_time.seasons_won:
        yield tr("stats.seasons", won=report.all_time.seasons_won)


def _record(tr: Translator, stats: Stats) -> str:
    streak = "won" if stats.streak > 0 else "lost" if stats.streak else "none"
    return tr(
        "stats.record",
        rounds=stats.rounds,
        hands=stats.hands,
        wins=stats.wins,
        pushes=stats.pushes,
        losses=stats.losses,
        blackjacks=stats.blackjacks,
        streak=tr(f"stats.streak_{streak}", rounds=abs(stats.streak)),
        best_streak=stats.best_streak,
        worst_streak=-stats.worst_streak,
        net=stats.net,
        best_win=stats.best_win,
    )


def _coaching(tr: Translator, stats: Stats, to_review: int) -> Iterator[str]:
    if stats.decisions:
        share = stats.best_decisions / stats.decisions
        yield tr("stats.accuracy", share=share, best=stats.best_decisions, count=stats.decisions)
    if stats.reviewed_rounds:
        # Averages are shown in whole chips, and rounded first so that the parts add up as shown.
        edge, mistakes = CHIP * round(stats.expected / CHIP), -CHIP * round(stats.given_up / CHIP)
        luck = stats.reviewed_net - edge - mistakes
        yield tr("stats.split", net=stats.reviewed_net, edge=edge, mistakes=mistakes, luck=luck)
    if to_review:
        yield tr("stats.unreviewed", count=to_review)
    if (pruned := stats.rounds - stats.reviewed_rounds - to_review) > 0:
        yield tr("stats.pruned", count=pruned)
