"""A balance, and a claim of free chips."""

from bot.bank.accounts import Claim
from bot.bank.ledger import Kind
from bot.bank.wallet import Wallet
from bot.ui.i18n import Words


def balance_line(words: Words, wallet: Wallet, whose: str | None) -> str:
    key = "wallet.yours" if whose is None else "wallet.theirs"
    line = words(key, name=whose, balance=wallet.balance)
    return f"{line}\n{words('wallet.in_play', held=wallet.held)}" if wallet.held else line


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
