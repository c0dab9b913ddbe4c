"""The command for whoever keeps a translation up to date."""

from typing import Annotated

import typer

from bot.cli.console import fail, say


def translations(
    language: Annotated[str | None, typer.Argument(help="Such as de; otherwise all.")] = None,
    entries: Annotated[
        list[str] | None, typer.Argument(help="With --mark: stale entries that you have redone.")
    ] = None,
    mark: Annotated[
        bool, typer.Option("--mark", help="Record that new entries match today's English.")
    ] = False,
) -> None:
    """List the translations that are stale or missing, with the English that stands in for them."""
    from bot.runtime import translations
    from bot.runtime.catalogs import FALLBACK, LANGUAGES, catalog, entry_of, fingerprints

    translated = [each for each in LANGUAGES if each != FALLBACK]
    if language and language not in translated:
        fail(f"The language must be one of: {', '.join(translated)}.")
    if entries and not mark:
        fail("Entries are named only with --mark.")
    if unknown := [entry for entry in entries or () if entry not in fingerprints()]:
        fail(f"There is no such entry in English: {', '.join(unknown)}.")
    english = {entry_of(key): text for key, text in catalog(FALLBACK).items()}
    count = 0
    for each in [language] if language else translated:
        if mark:
            translations.mark(each, entries or [])
        for entry, state in translations.needs_work(each).items():
            print(each, state, entry, english.get(entry, "").replace("\n", "\\n"), sep="\t")
            count += 1
    say(f"Entries that need work: {count}")
