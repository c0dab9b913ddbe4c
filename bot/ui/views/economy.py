"""A balance, a claim of free chips, and a forfeited fee."""

from bot.casino.announcements import Announcement
from bot.casino.bank.claims import Claim
from bot.casino.bank.ledger import Kind
from bot.casino.titles import Title
from bot.features.economy.cashier import Overview
from bot.features.points.service import Today
from bot.ui.components import Style, button, custom_id, row, text
from bot.ui.i18n import Translator
from bot.ui.screen import Screen
from bot.ui.views.points import share_button, today_lines


def balance_lines(
    tr: Translator, overview: Overview, rank: int | None, whose: str | None = None
) -> str:
    wallet = overview.wallet
    key = "wallet.yours" if whose is None else "wallet.theirs"
    lines = [tr(key, name=whose, balance=wallet.balance)]
    if whose is None and (kept := wallet.balance - wallet.free_to_give):
        lines.append(tr("wallet.not_for_gifts", kept=kept))
    if whose is None and (wallet.bought or overview.is_exchange_open):
        lines.append(tr("wallet.bought", bought=wallet.bought))
    if wallet.held:
        lines.append(tr("wallet.in_play", held=wallet.held))
    if wallet.in_fees:
        lines.append(tr("wallet.in_tournaments", fees=wallet.in_fees))
    lines.append(tr("wallet.rank", rank=rank) if rank else tr("wallet.not_ranked"))
    return "\n".join(lines)


def balance_screen(
    tr: Translator, overview: Overview, rank: int | None, today: Today, claimed: Claim | None = None
) -> Screen:
    """A member's own, with what they can claim, and what they have just claimed."""
    offer, is_ready = overview.upcoming, overview.is_ready
    got = claimed and tr(f"wallet.got.{claimed.kind}", amount=claimed.amount)
    when = "ready" if is_ready else "later"
    claim = button(tr("button.claim"), custom_id("claim"), Style.GREEN)
    may_play = overview.cannot_play is None
    buttons = [claim if is_ready else None, share_button(tr, today.ten) if may_play else None]
    return Screen(
        text(
            got,
            _role_line(tr, claimed) if claimed else None,
            balance_lines(tr, overview, rank),
            tr.refusal(overview.cannot_play) if overview.cannot_play else None,
            *(forfeit_line(tr, entry.title, entry.fee) for entry in overview.forfeited),
            offer and tr(f"wallet.{when}.{offer.kind}", amount=offer.amount, at=offer.at),
        ),
        text(*today_lines(tr, today)) if may_play else None,
        row(*buttons) if any(buttons) else None,
    )


def forfeit_line(tr: Translator, title: Title, fee: int, name: str | None = None) -> str:
    """With a name, it is for others to read."""
    key = "wallet.you_forfeited" if name is None else "wallet.they_forfeited"
    told = [tr(key, name=name, title=title)]
    if fee:
        told.append(tr("wallet.fee_lost", fee=fee))
    return tr("format.gap").join(told)


def forfeit_screen(tr: Translator, announcement: Announcement) -> Screen:
    facts, [member] = announcement.facts, announcement.members
    return Screen(text(forfeit_line(tr, Title.from_facts(facts), facts["fee"], member.name)))


def claim_line(tr: Translator, claim: Claim) -> str:
    wallet = claim.wallet
    if claim.kind is Kind.TOP_UP:
        return tr("wallet.top_up", amount=claim.amount, balance=wallet.balance)
    got = tr(
        "wallet.daily",
        amount=claim.amount,
        balance=wallet.balance,
        streak=wallet.daily_streak,
        next=wallet.next_daily_at,
    )
    return "\n".join(filter(None, (got, _role_line(tr, claim))))


def _role_line(tr: Translator, claim: Claim) -> str | None:
    if role := claim.daily_role:
        return tr("wallet.from_role", role=role.role_id, amount=role.amount)
    return None
