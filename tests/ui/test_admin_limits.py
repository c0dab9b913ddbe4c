"""The settings panel and the shop at their fullest."""

from bot.casino.bank.claims import DailyRole
from bot.casino.bank.wallet import Wallet
from bot.casino.settings.daily_roles import MAX_DAILY_ROLES
from bot.casino.settings.layers import MAX_BET, Settings
from bot.features.admin.configuration import Layer
from bot.features.roles.member_roles import MemberRole, RoleState
from bot.features.roles.offers import MAX_DAYS, MAX_OFFERS, Purpose, RoleOffer
from bot.features.roles.shop import Storefront
from bot.game.chips import MAX_WALLET
from bot.refusal import Refusal
from bot.runtime.caller import Place
from bot.ui.i18n import translator_for
from bot.ui.member_roles import RoleWarnings
from bot.ui.views.roles import roles_page, shop_screen
from bot.ui.views.settings_panel import channels_page, overview
from tests.ui.test_limits import CHIPS, ID, each_language, text_within_limits

IDS = tuple(range(ID - MAX_OFFERS, ID))
SETTINGS = Settings(play_channels=IDS, moderator_role=ID, log_channel=ID, **CHIPS)
STOREFRONT = Storefront(
    [RoleOffer(role_id, Purpose.SHOP, MAX_WALLET, MAX_DAYS) for role_id in IDS],
    [
        MemberRole(1, ID, ID, role_id, "shop", 1, 1, 0, RoleState.HELD, 0, 2**32, 0, 0)
        for role_id in IDS
    ],
    Wallet(ID, ID, balance=MAX_WALLET),
    SETTINGS,
    {role_id: Refusal("role_above_admin", role=role_id, highest=ID) for role_id in IDS},
    daily_roles=[DailyRole(role_id, MAX_BET) for role_id in IDS[:MAX_DAILY_ROLES]],
)


@each_language
def test_a_full_shop_fits(language):
    tr, names = translator_for(language, **CHIPS), dict.fromkeys(IDS, "x" * 100)

    assert text_within_limits(shop_screen(tr, STOREFRONT, names, IDS)).count("✅") == MAX_OFFERS
    assert f"<@&{IDS[-1]}>" in text_within_limits(
        roles_page(tr, STOREFRONT, names, RoleWarnings(IDS, True))
    )


@each_language
def test_a_panel_with_many_overrides_fits_and_lists_them_all(language):
    own = CHIPS | {"starting_chips": MAX_WALLET, "max_bet": MAX_BET, "seats": 2}
    layer = Layer(Place(ID), SETTINGS, frozenset(), dict.fromkeys(IDS, own))
    tr = translator_for(language)

    text_within_limits(overview(tr, layer, Place(ID, ID), 0.01, STOREFRONT))
    pages = "".join(text_within_limits(channels_page(tr, layer, page)) for page in range(4))

    assert [each for each in IDS if f"<#{each}>\n-#" not in pages] == []
