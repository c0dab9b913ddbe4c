"""Using the settings panel as Alice."""

from bot.casino.settings.layers import GROUPS
from bot.ui.components import walk
from bot.ui.views.settings_panel import page_with
from tests.cogs.room import answer_of, parts_of


def control(message, name):
    return next(p["custom_id"] for p in parts_of(message) if f":{name}" in p.get("custom_id", ""))


async def open_panel(room, **options):
    return answer_of(await room.type(room.alice, "casino settings", **options))


async def open_page(room, panel, page):
    if ":settings_page:" not in str(parts_of(panel)):
        await room.alice.click(panel, custom_id=control(panel, "settings:"))
    return (await room.alice.click(panel, custom_id=control(panel, f"{page}:0"))).response


async def open_form(room, panel, group):
    page = await open_page(room, panel, page_with(GROUPS[group][0]))
    return await room.alice.click(page, custom_id=control(page, group))


async def pick_preset(room, panel, preset):
    page = await open_page(room, panel, "rules")
    return (await room.alice.select(page, [preset], custom_id=control(page, "preset"))).response


async def send_form(room, form, **changes):
    """Fields that are not named go back as they came."""
    values = {}
    for field in walk(form.modal["components"]):
        if "options" in field:
            chosen = next(option["value"] for option in field["options"] if option["default"])
            values[field["custom_id"]] = [changes.get(field["custom_id"], chosen)]
        elif "custom_id" in field:
            values[field["custom_id"]] = changes.get(field["custom_id"], field.get("value", ""))
    return await room.alice.submit_modal(form, values)


async def edit(room, panel, group, **changes):
    return await send_form(room, await open_form(room, panel, group), **changes)
