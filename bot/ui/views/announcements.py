"""How each kind of announcement is drawn."""

from collections.abc import Callable

from bot.casino.announcements import Announcement
from bot.ui.i18n import Translator
from bot.ui.screen import Screen
from bot.ui.views.admin import logged_act_screen, logged_gift_screen
from bot.ui.views.economy import forfeit_screen
from bot.ui.views.exchange import transfer_news_screen
from bot.ui.views.schedule import rescheduled_screen, scheduled_screen
from bot.ui.views.seasons import season_over_screen
from bot.ui.views.settings_panel import channel_deleted_screen
from bot.ui.views.tournaments import cancellation_screen, result_screen
from bot.ui.views.welcome import welcome_screen

SCREENS: dict[str, Callable[[Translator, Announcement], Screen]] = {
    "act": logged_act_screen,
    "play_channel_deleted": channel_deleted_screen,
    "forfeit": forfeit_screen,
    "gift": logged_gift_screen,
    "transfer": transfer_news_screen,
    "tournament_result": result_screen,
    "tournament_cancelled": cancellation_screen,
    "season": season_over_screen,
    "scheduled": scheduled_screen,
    "rescheduled": rescheduled_screen,
    "welcome": welcome_screen,
}
