"""The shop, and the admins' page of roles for sale and prizes."""

from collections.abc import Collection, Iterator, Mapping

from bot.casino.bank.amounts import MAX_TYPED
from bot.casino.bank.claims import DailyRole
from bot.casino.settings.kinds import Chips, Choice, Number
from bot.casino.settings.layers import MAX_BET
from bot.features.roles.member_roles import MemberRole, RoleState
from bot.features.roles.offers import MAX_DAYS, Purpose, RoleOffer
from bot.features.roles.shop import Order, Storefront
from bot.game.chips import CHIP, MAX_WALLET, to_decimal
from bot.refusal import Refusal
from bot.runtime.caller import Place
from bot.ui import components, escape
from bot.ui.components import Accent, Style, button, custom_id, menu, row, text
from bot.ui.i18n import Translator
from bot.ui.member_roles import RoleWarnings
from bot.ui.screen import Modal, Screen, panel
from bot.ui.views.confirm import confirmation
from bot.ui.views.settings_panel import back_row

_PROBLEMS_TOLD = 3
_CHANNELS_TOLD = 5
_NAME_IN_MENU = 40
_PRICE = Chips(CHIP, MAX_WALLET)
_DAILY_BONUS = Chips(CHIP, MAX_BET)
_DAYS = Number(0, MAX_DAYS, "days")


def shop_screen(
    tr: Translator, storefront: Storefront, names: Mapping[int, str], has: Collection[int]
) -> Screen:
    """`names` are those of the server's roles, and `has` are the member's."""
    offers = [offer for offer in storefront.offers if offer.role_id in names]
    for_sale = [offer for offer in offers if offer.purpose is Purpose.SHOP]
    prizes = [_offer_line(tr, offer) for offer in offers if offer not in for_sale]
    daily = [_daily_line(tr, role) for role in storefront.daily_roles if role.role_id in names]
    lines, labels = [], {}
    for offer in for_sale:
        status, can_buy = _status(tr, storefront, offer, has)
        lines.append(_offer_line(tr, offer) + (f"\n-# {status}" if status else ""))
        if can_buy and not storefront.cannot_play:
            name = escape.isolated(names[offer.role_id][:_NAME_IN_MENU])
            labels[str(offer.role_id)] = tr("shop.option", name=name, price=offer.price)
    return panel(
        Accent.GOLD,
        text(
            tr("shop.title", balance=storefront.wallet.balance),
            *lines or [tr("shop.empty")],
        ),
        text(tr.refusal(storefront.cannot_play)) if storefront.cannot_play else None,
        row(menu(custom_id("shop_pick"), labels, prompt=tr("shop.pick"))) if labels else None,
        text(tr("shop.prizes"), *prizes) if prizes else None,
        text(tr("shop.daily"), *daily) if daily and storefront.settings.daily_chips else None,
    )


def _status(
    tr: Translator, storefront: Storefront, offer: RoleOffer, has: Collection[int]
) -> tuple[str, bool]:
    """A note on an offer, and whether the member can buy it."""
    held = storefront.held_for(offer.role_id)
    is_owned = storefront.is_owned(offer.role_id, has)
    if any(member_role.state == RoleState.GIVING for member_role in held):
        return tr("shop.on_its_way"), False
    if is_owned and not storefront.can_extend(offer.role_id):
        return tr("shop.yours"), False
    can_buy = offer.role_id not in storefront.problems and offer.price <= storefront.wallet.balance
    if is_owned:
        return tr("shop.yours_until", until=max(g.ends_at or 0 for g in held)), can_buy
    if offer.role_id in storefront.problems:
        return tr("shop.unavailable"), False
    return "" if can_buy else tr("shop.too_dear"), can_buy


def _offer_line(tr: Translator, offer: RoleOffer) -> str:
    if offer.purpose is Purpose.SHOP:
        how = tr("shop.price", price=offer.price)
    else:
        how = tr(f"roles.purpose.{offer.purpose}")
    if offer.days or offer.purpose is Purpose.SHOP:
        how += f" · {term(tr, offer.days)}"
    return f"<@&{offer.role_id}> · {how}"


def _daily_line(tr: Translator, role: DailyRole) -> str:
    return tr("shop.daily_role", role=role.role_id, amount=role.amount)


def term(tr: Translator, days: int) -> str:
    return tr("shop.for_days", count=days) if days else tr("shop.for_good")


def order_screen(tr: Translator, order: Order, storefront: Storefront) -> Screen:
    question = tr(
        "shop.question",
        role=order.role_id,
        term=term(tr, order.days),
        price=order.price,
        left=storefront.wallet.balance - order.price,
    )
    is_extension = order.days and storefront.can_extend(order.role_id)
    buy = button(tr("shop.buy", price=order.price), custom_id("buy", *order), Style.GREEN)
    return panel(
        Accent.GOLD,
        text(question, tr("shop.extends") if is_extension else None),
        row(buy, button(tr("settings.back"), custom_id("shop"))),
    )


def receipt(tr: Translator, member_role: MemberRole, refusal: Refusal | None) -> str:
    role, price = member_role.role_id, member_role.price
    if member_role.state == RoleState.GIVING:
        return tr("shop.pending", role=role, price=price)
    if member_role.state == RoleState.REFUNDED:
        cause = f" {tr.refusal(refusal)}" if refusal else ""
        return tr("shop.refunded", role=role, price=price) + cause
    if member_role.ends_at:
        return tr("shop.bought_until", role=role, price=price, until=member_role.ends_at)
    return tr("shop.bought", role=role, price=price)


def roles_page(
    tr: Translator, storefront: Storefront, names: Mapping[int, str], doubts: RoleWarnings
) -> Screen:
    lines = [
        _offer_line(tr, offer) + (" ⚠️" if offer.role_id in storefront.problems else "")
        for offer in storefront.offers
    ]
    causes = list(dict.fromkeys(map(tr.refusal, storefront.problems.values())))[:_PROBLEMS_TOLD]
    warnings = [*causes, *_doubts(tr, doubts, storefront)]
    labels = {
        str(offer.role_id): names.get(offer.role_id) or tr("roles.deleted")
        for offer in storefront.offers
    }
    unlist = menu(custom_id("unlist_role"), labels, prompt=tr("roles.pick_to_remove"))
    return panel(
        Accent.RED if causes else Accent.BLUE,
        text(f"## {tr('settings.page.roles')}", *lines or [tr("roles.none")]),
        text(*(f"⚠️ {warning}" for warning in warnings)) if warnings else None,
        row(components.role_menu(custom_id("pick_role"), tr("roles.pick_to_add"))),
        row(unlist) if labels else None,
        text(tr("roles.note")),
        row(button(tr("roles.daily_button"), custom_id("daily_roles"), Style.BLUE)),
        back_row(tr, Place(0)),
    )


def displacing_screen(tr: Translator, offer: RoleOffer, prizes: list[RoleOffer]) -> Screen:
    """Asks before a listing ends these prizes."""
    lines = [tr("roles.displacing", offer=_offer_line(tr, offer))]
    for old in prizes:
        key = "roles.displaced_days" if old.days else "roles.displaced"
        lines.append(tr(key, role=old.role_id, purpose=tr(f"roles.purpose.{old.purpose}")))
    # With the sum of their ids, the click can tell whether other prizes have been listed since.
    click = custom_id("displace_prizes", *offer[:4], sum(old.role_id for old in prizes))
    label = tr("roles.displace_button")
    return confirmation(tr, "\n".join(lines), label, click, custom_id("same_prizes"))


def daily_roles_page(tr: Translator, storefront: Storefront, names: Mapping[int, str]) -> Screen:
    roles = storefront.daily_roles
    lines = [_daily_line(tr, role) for role in roles] or [tr("roles.no_daily")]
    labels = {str(role.role_id): names.get(role.role_id) or tr("roles.deleted") for role in roles}
    unlist = menu(custom_id("unlist_daily_role"), labels, prompt=tr("roles.pick_to_remove"))
    return panel(
        Accent.BLUE,
        text(tr("roles.daily_title"), *lines),
        None if storefront.settings.daily_chips else text(tr("roles.daily_off")),
        row(components.role_menu(custom_id("pick_daily_role"), tr("roles.pick_to_add"))),
        row(unlist) if labels else None,
        text(tr("roles.daily_note")),
        row(button(tr("settings.back"), custom_id("roles"))),
    )


def daily_role_form(tr: Translator, role: DailyRole, name: str) -> Modal:
    typed = f"{to_decimal(role.amount):f}" if role.amount else ""
    return Modal(
        name[:_NAME_IN_MENU],
        custom_id("list_daily_role", role.role_id),
        components.labelled(
            tr("setting.daily_bonus"),
            components.text_box("amount", typed, limit=MAX_TYPED),
            tr("settings.range_chips", least=1, most=MAX_BET // CHIP),
        ),
    )


def read_daily_role(tr: Translator, entered: Mapping[str, str], role_id: int) -> DailyRole:
    amount = _DAILY_BONUS.read("daily_bonus", entered["amount"].strip(), tr.read_amount)
    _DAILY_BONUS.check("daily_bonus", amount)
    return DailyRole(role_id, amount)


def _doubts(tr: Translator, doubts: RoleWarnings, storefront: Storefront) -> Iterator[str]:
    if hidden := doubts.hidden_channels:
        more = " …" if len(hidden) > _CHANNELS_TOLD else ""
        yield tr("roles.hidden", count=len(hidden), channels=hidden[:_CHANNELS_TOLD]) + more
    is_known = any(problem.reason == "role_needs_2fa" for problem in storefront.problems.values())
    if doubts.may_need_2fa and not is_known:
        yield tr("roles.may_need_2fa")


def as_entered(offer: RoleOffer) -> dict[str, str]:
    """What its form shows, by field."""
    price = f"{to_decimal(offer.price):f}" if offer.price else ""
    return {"purpose": offer.purpose.value, "price": price, "days": str(offer.days or "")}


def offer_form(tr: Translator, offer: RoleOffer, name: str) -> Modal:
    purposes = {purpose.value: tr(f"roles.purpose.{purpose}") for purpose in Purpose}
    _, price, days = as_entered(offer).values()
    return Modal(
        name[:_NAME_IN_MENU],
        custom_id("list_role", offer.role_id),
        components.labelled(tr("roles.how"), menu("purpose", purposes, chosen=offer.purpose)),
        components.labelled(
            tr("setting.role_price"),
            components.text_box("price", price, limit=MAX_TYPED, required=False),
            tr("roles.price_hint"),
        ),
        components.labelled(
            tr("setting.role_days"),
            components.text_box("days", days, limit=MAX_TYPED, required=False),
            tr("roles.days_hint", most=MAX_DAYS),
        ),
    )


def read_offer(
    tr: Translator, entered: Mapping[str, str], role_id: int, below_role: int
) -> RoleOffer:
    purpose = Purpose(str(Choice(tuple(Purpose)).read("purpose", entered["purpose"])))
    typed_price, price = entered["price"].strip(), 0
    if purpose is Purpose.SHOP:
        price = _PRICE.read("role_price", typed_price, tr.read_amount)
        _PRICE.check("role_price", price)
    elif typed_price:
        raise Refusal("prize_field")
    _DAYS.check("role_days", days := int(_DAYS.read("role_days", entered["days"].strip() or "0")))
    if days and purpose is Purpose.LEADER:
        raise Refusal("prize_field")
    return RoleOffer(role_id, purpose, price, days, below_role)
