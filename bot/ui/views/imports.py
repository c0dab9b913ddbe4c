"""The preview of an import."""

from bot.imports import CLAMPABLE_REASONS, ROW_REASONS, Balances
from bot.refusal import Refusal
from bot.ui.components import Accent, Style, button, container, custom_id, download, row, text
from bot.ui.i18n import Words
from bot.ui.screen import Screen

ROWS_SHOWN = 4


def refusal_text(words: Words, refusal: Refusal) -> str:
    """With the option that would get past it."""
    lines = [words("imports.refused"), words.refusal(refusal)]
    if refusal.reason in CLAMPABLE_REASONS:
        lines.append(words("imports.try_clamp"))
    elif refusal.reason in ROW_REASONS:
        lines.append(words("imports.try_skip"))
    return "\n".join(lines)


def preview_screen(words: Words, balances: Balances, ticket: str) -> Screen:
    lines = [
        words(
            "imports.preview",
            source=words(f"imports.source.{balances.source}"),
            members=len(balances.by_user),
            chips=sum(balances.by_user.values()),
        ),
        *(f"⚠️ {words.refusal(warning)}" for warning in balances.warnings[:ROWS_SHOWN]),
    ]
    every_row = []
    for key, rows in (("imports.clamped", balances.clamped), ("imports.skipped", balances.skipped)):
        if rows:
            listed = [words(key, count=len(rows)), *(f"- {words.refusal(r)}" for r in rows)]
            lines += listed[: ROWS_SHOWN + 1]
            every_row += listed
    is_cut_short = max(len(balances.clamped), len(balances.skipped)) > ROWS_SHOWN
    go = button(words("imports.button"), custom_id("import", ticket), Style.GREEN)
    return Screen(
        container(
            Accent.BLUE,
            text(*lines),
            download("rows.txt") if is_cut_short else None,
            row(go, button(words("button.cancel"), custom_id("cancel"))),
        ),
        files={"rows.txt": "\n".join(every_row).encode()} if is_cut_short else None,
    )
