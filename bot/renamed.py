"""Keeps the modules and classes of earlier releases importable under their old names."""

import sys
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType

RENAMED = {
    "bot.app.checks": "bot.app.diagnostics",
    "bot.bank.accounts:Claim": "bot.bank.claims:Claim",
    "bot.bank.ledger:Entry": "bot.admin.statement:Entry",
    "bot.bank.marks": "bot.bank.tombstones",
    "bot.cli.balances": "bot.cli.exporting",
    "bot.cli.books": "bot.cli.maintenance",
    "bot.clock:Chores": "bot.clock:Scheduler",
    "bot.coach.jobs": "bot.coach.solver_calls",
    "bot.community": "bot.economy",
    "bot.community.admin": "bot.admin.service",
    "bot.community.admin_log": "bot.admin_log",
    "bot.community.announcements": "bot.announcements",
    "bot.community.balances": "bot.economy.balances",
    "bot.community.cashier": "bot.economy.cashier",
    "bot.community.configuration": "bot.admin.configuration",
    "bot.community.gifts": "bot.economy.gifts",
    "bot.community.import_preview": "bot.economy.import_preview",
    "bot.community.leaderboard": "bot.boards.leaderboard",
    "bot.community.past_seasons": "bot.boards.past_seasons",
    "bot.community.roles": "bot.roles",
    "bot.community.roles.grants": "bot.roles.grants",
    "bot.community.roles.keeper": "bot.roles.keeper",
    "bot.community.roles.offers": "bot.roles.offers",
    "bot.community.roles.shop": "bot.roles.shop",
    "bot.community.roster": "bot.boards.roster",
    "bot.community.season_plans": "bot.seasons.ending",
    "bot.community.standings": "bot.boards.past_seasons",
    "bot.community.statement": "bot.admin.statement",
    "bot.doctor": "bot.app.doctor",
    "bot.environment": "bot.app.config",
    "bot.environment:Environment": "bot.app.config:Config",
    "bot.house": "bot.economy",
    "bot.house.acts": "bot.admin_log",
    "bot.house.acts:Act": "bot.admin_log:LogEntry",
    "bot.house.admin": "bot.admin.service",
    "bot.house.admin:Layer": "bot.admin.configuration:Layer",
    "bot.house.archive": "bot.history.archive",
    "bot.house.audit": "bot.maintenance.audit",
    "bot.house.balances": "bot.economy.balances",
    "bot.house.cashier": "bot.economy.cashier",
    "bot.house.leaderboard": "bot.boards.leaderboard",
    "bot.house.moving": "bot.maintenance.restore",
    "bot.house.privacy": "bot.privacy.service",
    "bot.house.seasons": "bot.seasons.service",
    "bot.house.upkeep": "bot.maintenance.upkeep",
    "bot.logs": "bot.app.logs",
    "bot.measures": "bot.telemetry",
    "bot.measures:Measures": "bot.telemetry:Telemetry",
    "bot.metrics": "bot.app.metrics",
    "bot.seasons.dates": "bot.schedule.dates",
    "bot.serve": "bot.app.serve",
    "bot.service": "bot.base_service",
    "bot.store.schema:register_guild": "bot.store.guilds:register_guild",
    "bot.tables.caller": "bot.caller",
    "bot.tables.history": "bot.history.rounds",
    "bot.tables.settings": "bot.settings.layers",
    "bot.tables.table:Story": "bot.history.round_log:RoundLog",
    "bot.ui.desk": "bot.ui.error_handler",
    "bot.ui.desk:Desk": "bot.ui.error_handler:ErrorHandler",
    "bot.ui.faces": "bot.ui.card_emoji",
    "bot.ui.faces:Faces": "bot.ui.card_emoji:CardEmoji",
    "bot.ui.faults": "bot.ui.discord_errors",
    "bot.ui.views.betting": "bot.ui.views.bet_forms",
    "bot.ui.views.books": "bot.ui.views.admin",
    "bot.ui.views.record": "bot.ui.views.history",
    "bot.ui.views.wallet": "bot.ui.views.economy",
    "bot.ui.words": "bot.ui.i18n",
    "cogs.base": "bot.cog",
    "cogs.chips": "cogs.admin.chips",
    "cogs.coaching": "cogs.coach",
    "cogs.coaching:Coaching": "cogs.coach:Coach",
    "cogs.moving": "cogs.admin.import_export",
    "cogs.moving:Moving": "cogs.admin.import_export:ImportExport",
    "cogs.order": "cogs.admin.moderation",
    "cogs.order:Order": "cogs.admin.moderation:Moderation",
    "cogs.router": "bot.router",
    "cogs.settings": "cogs.admin.settings",
    "cogs.table": "cogs.blackjack",
    "cogs.table:Play": "cogs.blackjack:Blackjack",
    "cogs.wallet": "cogs.economy",
    "cogs.wallet:Wallets": "cogs.economy:Economy",
    "cogs:Router": "bot.router:Router",
}
"""From a released `module` or `module:name` to where it is now."""

_MODULES = {old.partition(":")[0] for old in RENAMED}


def look_up(module: str, name: str) -> object:
    old = f"{module}:{name}"
    if old not in RENAMED and (module not in RENAMED or name.startswith("__")):
        raise AttributeError(f"module {module!r} has no attribute {name!r}")
    home, _, new_name = (RENAMED.get(old) or RENAMED[module]).partition(":")
    return getattr(import_module(home), new_name or name)


class _Loader(SourceFileLoader):
    """Runs the module's file, if it still has one, and forwards the names that it lacks."""

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__getattr__"] = partial(look_up, self.name)
        if self.path:
            super().exec_module(module)


class _Finder:
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name not in _MODULES:
            return None
        if name in RENAMED:
            return ModuleSpec(name, _Loader(name, ""), is_package=True)
        if spec := PathFinder.find_spec(name, path):
            spec.loader = _Loader(name, spec.origin or "")
        return spec


def install() -> None:
    sys.meta_path.insert(0, _Finder())
