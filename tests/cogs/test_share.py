"""Share posts a solo result to the channel."""

import threading
from io import BytesIO

import discord
import pytest
from PIL import Image, ImageChops

from bot.game.cards import DECK
from bot.ui.art import felt
from bot.ui.art.cards import card_image
from bot.ui.art.felt import HandOnFelt, round_picture
from tests.cogs.room import answer_of, buttons_of, parts_of, text_of


async def shared(room, cards, *moves):
    await room.stack(cards, owner=room.bob)
    await room.type(room.bob, "blackjack solo", amount="10")
    for label in (*moves, "Share"):
        result = await room.press(room.bob, label, room.channel.history(viewer=room.bob)[-1])
    return answer_of(result)


def alt_text(message):
    [[item]] = [part["items"] for part in parts_of(message) if "items" in part]
    return item["description"].replace("\ufe0e", "")


async def test_the_picture_is_drawn_off_the_loop_described_and_never_edited(room, monkeypatch):
    threads = []

    def watched(*arguments, **options):
        threads.append(threading.current_thread())
        return round_picture(*arguments, **options)

    monkeypatch.setattr(felt, "round_picture", watched)
    post = await shared(room, "8 T 8 7 T T", "Split", "Stand", "Stand")
    before = room.calls
    await room.wait(3600)

    assert [thread is threading.main_thread() for thread in threads] == [False]
    assert (post.ephemeral, buttons_of(post), room.calls) == (False, [], before)
    assert text_of(post).startswith("Bob shared a solo hand\n## 🟢 Won 20 chips")
    assert Image.open(BytesIO(await post.attachments[0].read())).width == felt.WIDTH
    assert alt_text(post) == (
        "Dealer: 10♥ 7♥, total 17. Player: 8♦ Q♥, total 18, stake 10."
        " Player: 8♠ K♠, total 18, stake 10. In all +20."
    )


async def test_a_surrender_shows_the_whole_stake(room):
    post = await shared(room, "T T 6 7", "Surrender")

    assert alt_text(post).endswith("total 16, stake 10. In all −5.")


async def test_where_files_are_not_allowed_the_cards_are_text_without_the_balance(room):
    no_files = {room.guild.default_role: discord.PermissionOverwrite(attach_files=False)}
    room.channel = room.guild.create_text_channel("no-files", overwrites=no_files)
    for held in list(room.env.backend.get_member(room.guild.id, room.bot.user.id).role_ids):
        room.env.backend.remove_member_role(room.guild.id, room.bot.user.id, held)

    post = await shared(room, "A 9 T 7")

    assert (post.ephemeral, post.attachments) == (False, [])
    assert text_of(post).endswith("Bob · bet 10 · blackjack\n# [A][J] 21")
    assert "Won 15 chips" in text_of(post)


def drawn(dealer, hands, won="+10"):
    on_felt = [HandOnFelt(cards, "2,000,000,000", 1) for cards in hands]
    return Image.open(BytesIO(round_picture(dealer, on_felt, won, 1, is_cheered=False)))


@pytest.mark.parametrize(("hands", "cards"), [(1, 21), (4, 3)])
def test_the_longest_hands_and_figures_stay_on_the_felt(hands, cards):
    full = drawn(DECK[:13], [DECK[:cards]] * hands, "+8,000,000,000,000.5")
    bare = drawn(DECK[:2], [DECK[:2]] * hands)

    left, _, right, _ = ImageChops.difference(full, bare).getbbox()

    assert 30 < left < right < felt.WIDTH - 30


def test_the_dealers_cards_are_above_the_players():
    def red_in(image):
        return sum(n for n, colour in image.getcolors(10**6) if colour[:3] == (0xD2, 0x1F, 0x2C))

    image = drawn(("KH", "QH"), [("KS", "QS")])

    in_cards = sum(red_in(card_image(face, 176)) for face in ("KH", "QH"))
    assert red_in(image.crop((0, 0, image.width, image.height // 2))) == in_cards > 0
