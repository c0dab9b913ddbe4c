"""What autocomplete offers while a member types a bet."""

from bot.casino.bank.amounts import Amount, Share, share_of
from bot.casino.bank.notation import fold, notation_of
from bot.casino.tables.betting import bet_size
from bot.casino.tables.service import Bankroll
from bot.game.chips import CHIP
from bot.refusal import Refusal
from bot.ui.i18n import Translator


def bet_suggestions(tr: Translator, bankroll: Bankroll, typed: str) -> dict[str, str]:
    """Labels by value. A value is the number that its label shows, so it cannot come to more.

    Enter takes the first suggestion. So text that would be refused gets none, unless it is the
    start of a word for half or all: it is then sent as it stands, and told why.
    """
    usual: list[tuple[str, Amount]] = [
        ("last", bankroll.wallet.last_bet),
        ("half", Share.HALF),
        ("all", Share.ALL),
    ]
    if start := fold(typed):
        try:
            amount = tr.read_amount(typed)
            bet_size(amount, *bankroll)
            usual.insert(0, (amount.name.lower() if isinstance(amount, Share) else "typed", amount))
        except Refusal:
            shares = notation_of(tr.locale).shares
            begun = {share for word, share in shares.items() if word.startswith(start)}
            usual = [(kind, amount) for kind, amount in usual if kind in begun]

    labels: dict[str, str] = {}
    for kind, amount in usual:
        try:
            bet = bet_size(amount, *bankroll)
        except Refusal:
            continue
        asked = share_of(amount, bankroll.wallet.balance + bankroll.placed, CHIP)
        key = kind if bet == asked else "most" if bet < asked else "least"
        labels.setdefault(str(bet // CHIP), tr(f"suggestion.{key}", bet=bet))
    return labels
