"""Members' phrases, which salt a table's next shoe."""

import unicodedata

from bot.casino.history.proofs import CARRIED, save_phrase_author
from bot.casino.settings.kinds import without_emoji
from bot.casino.tables.table import Phrase, Table
from bot.refusal import Refusal
from bot.store.base import Tx

MAX_PHRASE = 64
MAX_PHRASES = 20


def add_phrase(table: Table, user_id: int, typed: str) -> None:
    # What the channel is shown must be exactly what goes into the salt.
    text = " ".join(unicodedata.normalize("NFC", typed).split())
    if not 0 < len(text) <= MAX_PHRASE or not without_emoji(text).isprintable() or "`" in text:
        raise Refusal("phrase_unfit", most=MAX_PHRASE)
    if any(phrase.user_id == user_id and not phrase.is_carried for phrase in table.phrases):
        raise Refusal("phrase_given")
    if len(table.phrases) >= MAX_PHRASES:
        raise Refusal("phrases_full", most=MAX_PHRASES)
    table.phrases.append(Phrase(user_id, text))


async def note_newest(tx: Tx, table: Table, now: int) -> None:
    """Record who gave the newest phrase, which the shoe's salt does not say."""
    newest, shoe = table.phrases[-1], (table.place.guild_id, table.next_commitment)
    await save_phrase_author(tx, *shoe, len(table.phrases), newest.user_id, newest.text, now)


async def carry_phrases(tx: Tx, table: Table, now: int) -> None:
    """The phrases will salt a secret that is newer than they are, which its proof must say."""
    for phrase in table.phrases:
        phrase.is_carried = True
    if table.phrases:
        shoe = table.place.guild_id, table.next_commitment
        await save_phrase_author(tx, *shoe, len(table.phrases), CARRIED, "", now)
