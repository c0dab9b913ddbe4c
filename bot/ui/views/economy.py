"""A balance, and a claim of free chips."""

from bot.bank.claims import Claim
from bot.bank.ledger import Kind
from bot.economy.cashier import Overview
from bot.ui.components import Style, button, custom_id, row, text
from bot.ui.i18n import Words
from bot.ui.screen import Screen


def balance_lines(
    words: Words, overview: Overview, rank: int | None, whose: str | None = None
) -> str:
    wallet = overview.wallet
    key = "wallet.yours" if whose is None else "wallet.theirs"
    lines = [words(key, name=whose, balance=wallet.balance)]
    if whose is None and (kept := wallet.balance - wallet.free_to_give):
        lines.append(words("wallet.not_for_gifts", kept=kept))
    if wallet.held:
        lines.append(words("wallet.in_play", held=wallet.held))
    if overview.fees:
        lines.append(words("wallet.in_tournaments", fees=overview.fees))
    lines.append(words("wallet.rank", rank=rank) if rank else words("wallet.not_ranked"))
    return "\n".join(lines)


def balance_screen(
    words: Words, overview: Overview, rank: int | None, claimed: Claim | None = None
) -> Screen:
    """A member's own, with what they can claim, and what they have just claimed."""
    offer, is_ready = overview.offer, overview.is_ready
    got = claimed and words(f"wallet.got.{claimed.kind}", amount=claimed.amount)
    when = "ready" if is_ready else "later"
    claim = button(words("button.claim"), custom_id("claim"), Style.GREEN)
    return Screen(
        text(
            got,
            balance_lines(words, overview, rank),
            words.refusal(overview.unwelcome) if overview.unwelcome else None,
            offer and words(f"wallet.{when}.{offer.kind}", amount=offer.amount, at=offer.at),
        ),
        row(claim) if is_ready else None,
    )


def claim_line(words: Words, claim: Claim) -> str:
    wallet = claim.wallet
    if claim.kind is Kind.TOP_UP:
        return words("wallet.top_up", amount=claim.amount, balance=wallet.balance)
    return words(
        "wallet.daily",
        amount=claim.amount,
        balance=wallet.balance,
        streak=wallet.daily_streak,
        next=wallet.next_daily_at,
    )
