import json
import re

from bot.game.chips import CHIP, MAX_WALLET
from bot.ui.components import MAX_TEXT, length
from tests.cogs.room import answer_of, buttons_of, parts_of, private, text_of
from tests.imports.support import ANN, SAMPLES, sqlite


async def upload(room, data, **options):
    file = ("x", data.encode() if isinstance(data, str) else data)
    return answer_of(await room.type(room.alice, "casino import", file=file, **options))


async def pick(room, message, **fields):
    asked = await room.press(room.alice, "Choose fields", message)
    menus = {part["custom_id"]: part for part in walk_form(asked) if "options" in part}
    values = {
        name: [option["value"] for option in menus[name]["options"] if option["label"] in labels]
        for name, labels in fields.items()
    }
    return (await room.alice.submit_modal(asked, values)).response


def walk_form(asked):
    return [label["component"] for label in asked.modal["components"]]


async def test_the_preview_names_the_fields_and_shows_members_before_and_after(room):
    await room.bet(room.bob, 10, "T T T 7")
    rows = [f"{room.guild.id},{room.bob.id},50,2000,3", f"{room.guild.id},{ANN},40,0,1"]

    shown = text_of(await upload(room, "\n".join(["guild_id,user_id,cash,bank,level", *rows])))

    assert "Ids: `user_id`\nBalance: `cash` + `bank`" in shown
    assert "Only rows where `guild_id` is this server\nNumbers not counted: `level`" in shown
    assert f"- Bob: 990 → 2,050\n- {ANN} (not here, or a bot): no wallet → 40" in shown


async def test_the_admin_picks_the_fields_that_cannot_be_told(room):
    refused = await upload(room, f"kiu,Mono,Trezoro,xp\n{room.bob.id},50,200,7")
    assert buttons_of(refused) == ["Choose fields", "Cancel"]

    preview = await pick(room, refused, member=["kiu"], money=["Mono", "Trezoro"], server=[])
    await room.press(room.alice, "Import", preview)

    assert await room.chips(room.bob) == (250, 0)


async def test_a_field_that_might_be_money_is_asked_about_before_any_import(room):
    asked = await upload(room, f"user_id,coins,streak,banko\n{room.bob.id},50,2,200")
    assert "Which fields are money? Choose from `coins`, `banko`." in text_of(asked)
    assert "`banko`, such as `200`" in text_of(asked)
    assert "Import" not in buttons_of(asked)
    (menu,) = (part for part in parts_of(asked) if "options" in part)

    both = [option["value"] for option in menu["options"][:2]]
    preview = (await room.alice.select(asked, both, custom_id=menu["custom_id"])).response
    assert "- Bob: no wallet → 250" in text_of(preview)
    await room.press(room.alice, "Import", preview)

    assert await room.chips(room.bob) == (250, 0)


async def test_emptying_the_server_does_not_answer_the_question_about_money(room):
    refused = await upload(room, (SAMPLES / "bank_in_esperanto.json").read_bytes())

    asked = await pick(room, refused, member=["member key"], money=["coins"], server=[])

    assert "Which fields are money?" in text_of(asked)
    preview = await pick(room, asked, member=["member key"], money=["coins", "banko"], server=[])
    assert "no wallet → 12,500" in text_of(preview)


async def test_each_doubt_is_settled_with_a_button_and_no_second_upload(room):
    rows = [f"{room.bob.id},12.500", f"{room.carol.id},-5000", f"{ANN - 222},7", f"{ANN},lots"]
    shown = await upload(room, "\r\n".join(["user_id,balance", *rows]))
    assert buttons_of(shown) == ["Decimals: 12.5", "Thousands: 12500", "Cancel"]

    for label in ("Thousands", "Ids are real", "Clamp into range (1)", "Skip rows (1)"):
        assert "Import" not in buttons_of(shown)
        [label] = [each for each in buttons_of(shown) if each.startswith(label)]
        shown = (await room.press(room.alice, label, shown)).response
    done = await room.press(room.alice, "Import", shown)

    assert "Members: 3" in text_of(done.response)
    assert [await room.chips(each) for each in (room.bob, room.carol)] == [(12_500, 0), (0, 0)]


async def test_tables_without_names_are_offered_by_what_they_hold(room):
    asked = await upload(
        room,
        f'''{{"{room.guild.id}": {{"{ANN}": {{"cash": 5}}}},
        "bets": {{"{ANN}": {{"amount": 7}}}}}}''',
    )

    (menu,) = (part for part in parts_of(asked) if "options" in part)
    assert [option["label"] for option in menu["options"]] == ["cash", "bets"]
    assert "*" not in text_of(asked)


async def test_a_preview_that_is_redrawn_keeps_its_file_of_skipped_rows(room):
    rows = [f"{ANN + number},{number - 5},7" for number in range(6)]
    first = await upload(room, "\n".join(["user_id,cash,xp", *rows]), skip=True)

    preview = await pick(room, first, member=["user_id"], money=["cash"], server=[])

    [file] = preview.attachments
    assert (await file.read()).decode().count("\n- ") == 5


async def test_import_on_an_earlier_choice_stores_nothing(room):
    first = await upload(room, f"user_id,cash,xp\n{room.bob.id},50,7")
    as_it_was = first.message
    await pick(room, first, member=["user_id"], money=["xp"], server=[])
    await room.show_again(as_it_was)

    assert "has expired" in private(await room.press(room.alice, "Import", first))


async def test_the_admin_picks_a_table(room):
    tables = (("bets", 5), ("users", 250))
    data = sqlite(
        "".join(f"CREATE TABLE {t} AS SELECT {room.bob.id} id, {n} amount;" for t, n in tables)
    )
    refused = await upload(room, data)
    (menu,) = (part for part in parts_of(refused) if "options" in part)

    users = menu["options"][1]["value"]
    preview = (await room.alice.select(refused, [users], custom_id=menu["custom_id"])).response
    assert "Table: `users`" in text_of(preview)
    await room.press(room.alice, "Import", preview)

    assert await room.chips(room.bob) == (250, 0)


async def test_a_file_whose_rows_are_all_skipped_has_nothing_to_import(room):
    preview = await upload(room, f"user_id,balance\n{ANN},-5", skip=True)

    assert "nothing to import" in text_of(preview)
    assert buttons_of(preview) == []


async def test_a_wallet_that_won_past_the_limit_is_exported_and_read_back(room):
    await room.type(room.alice, "casino set", member=room.bob, amount="1e12", reason="-")
    await room.bet(room.bob, 10, "A 9 T 7")
    (file,) = answer_of(await room.type(room.alice, "casino export")).attachments

    done = await room.press(room.alice, "Import", await upload(room, await file.read()))

    assert "Members: 1 · wallets changed: 0" in text_of(done.response)
    assert await room.chips(room.bob) == (MAX_WALLET / CHIP + 15, 0)


async def test_an_import_does_not_take_a_wallet_back_past_the_limit(room):
    await room.type(room.alice, "casino set", member=room.bob, amount="1e12", reason="-")
    await room.bet(room.bob, 10, "A 9 T 7")
    preview = await upload(room, f"user_id,balance\n{room.bob.id},1000000000015")
    await room.type(room.alice, "casino take", member=room.bob, amount="500", reason="-")

    await room.press(room.alice, "Import", preview)

    assert await room.chips(room.bob) == (MAX_WALLET / CHIP, 0)


async def test_the_longest_preview_and_form_fit(room, language):
    long = [f"{n}{'😀' * 70}" for n in range(30)]
    cells = ["-" + "9" * 70, "x" * 70, "999999999999.99"] * 6
    rows = [f"{ANN + n},{cell},{'1,' * 29}1" for n, cell in enumerate(cells)]

    text = "\n".join([",".join(["user_id", "balance", *long]), *rows])
    question = await upload(room, text.replace(",1", ",700.5"))
    assert len(buttons_of(question)) == 2
    assert length(text_of(question)) <= MAX_TEXT
    preview = await upload(room, text.replace(",1", ",0"), clamp=True, skip=True)
    asked = await room.press(room.alice, buttons_of(preview)[1], preview)

    assert length(text_of(preview)) <= MAX_TEXT
    assert [len(menu["options"]) for menu in walk_form(asked)] == [1, 25, 1]


async def test_an_import_that_must_wait_keeps_its_preview(room, language):
    preview = await upload(room, f"user_id,balance\n{room.bob.id},50\n{ANN},7")
    label = buttons_of(preview)[0]
    room.services.db.pause(room.guild.id, "a job", "season")
    await room.press(room.alice, label, preview)
    room.services.db.resume(room.guild.id, "a job")

    await room.press(room.alice, label, preview)

    assert await room.chips(room.bob) == (50, 0)
    logged = {"en": "imported the balances of 2 members", "ja": "2人の残高"}[language]
    assert logged in private(await room.type(room.alice, "casino log"))


async def test_an_imported_bot_is_off_the_board_and_admins_can_deal_with_it(room):
    robot = room.guild.add_member(room.env.create_user("Robot", bot=True))

    async def ask(command, **options):
        return text_of(answer_of(await room.type(room.alice, command, **options)))

    assert "bots do not play" in await ask("casino set", member=robot, amount="0", reason="-")
    preview = await upload(room, f"user_id,balance\n{robot.id},9000\n{room.bob.id},5")
    await room.press(room.alice, "Import", preview)
    assert "🥇 Bob" in text_of(await room.board(room.alice))

    assert "Robot" in await ask("casino take", member=robot, amount="1000", reason="-")
    assert re.search("Robot.*8,000", await ask("balance", member=robot), re.DOTALL)
    assert "bots do not play" in await ask("give", member=robot, amount="5")
    assert await room.chips(robot) == (8000, 0)
    assert "🥇 Bob" in text_of(await room.board(room.alice))
    await ask("casino set", member=robot, amount="0", reason="-")
    assert await room.chips(robot) == (0, 0)
    assert "Robot" in await ask("casino bar", member=robot)


async def test_an_import_keeps_no_more_from_gifts_than_the_wallet_holds(room):
    await room.type(room.bob, "daily")
    await room.bet(room.bob, "all", "T A 9 T")
    await room.press(room.bob, "No thanks")
    assert "top-up of 100" in private(await room.type(room.bob, "daily"))

    for balance in (30, 500):
        preview = await upload(room, f"user_id,balance\n{room.bob.id},{balance}")
        await room.press(room.alice, "Import", preview)

    refused = private(await room.type(room.bob, "give", member=room.carol, amount="471"))
    assert refused.startswith("30 ")
    assert "470" in refused


async def test_another_servers_file_names_the_way_to_import_it(room):
    refusal = await upload(room, f"guild_id,user_id,balance\n811111111111111111,{room.bob.id},5")

    assert "press Choose fields and empty Server" in text_of(refusal)
    assert "Choose fields" in buttons_of(refusal)


async def test_the_name_that_we_give_to_a_json_key_is_in_the_admins_language(room):
    room.services.interactions.language = "ja"
    accounts = {room.bob.id: {"user_id": str(ANN), "discord_id": str(ANN + 1), "cash": 5}}

    shown = text_of(await upload(room, json.dumps(accounts)))

    assert "`メンバーのキー`" in shown
    assert "member key" not in shown
