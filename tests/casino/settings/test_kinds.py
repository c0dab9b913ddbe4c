import pytest
from emoji import EMOJI_DATA

from bot.casino.settings.layers import KINDS
from bot.game.chips import CHIP
from bot.refusal import Refusal
from bot.ui.i18n import Translator


def test_any_emoji_will_do_and_changes_no_amount():
    for emoji in EMOJI_DATA:
        KINDS["chip_emoji"].check("chip_emoji", emoji)
    for emoji in ("7️⃣", "‼️", "Ⓜ️", "㊗️", "🏴󠁧󠁢󠁳󠁣󠁴󠁿", "7️⃣7️⃣7️⃣", "★"):
        KINDS["chip_emoji"].check("chip_emoji", emoji)
        tr = Translator("en", chip_emoji=emoji)
        assert tr.read_amount(f"{emoji} 75 chips") == 75 * CHIP
        assert tr.read_amount("7m") == 7_000_000 * CHIP


@pytest.mark.parametrize("typed", ["7", "#", "a🪙", ":coin:", "🪙\n", "\u202e🪙"])
def test_text_is_no_emoji(typed):
    with pytest.raises(Refusal, match="setting_chip_emoji"):
        KINDS["chip_emoji"].check("chip_emoji", typed)


@pytest.mark.parametrize("typed", ["1,200", "1 200", "1,200 s", "１，２００秒", "1200 Seconds"])
def test_a_timer_is_read_as_it_is_written(typed):
    assert KINDS["solo_seconds"].read("solo_seconds", typed) == 1200


@pytest.mark.parametrize("typed", ["1.200", "1,20", "12.5", "20m", "-5", "half", ",", ""])
def test_a_timer_in_doubt_is_refused(typed):
    with pytest.raises(Refusal, match="setting_range"):
        KINDS["solo_seconds"].read("solo_seconds", typed)
