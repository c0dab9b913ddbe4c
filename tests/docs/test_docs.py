"""The manual says what the code does."""

import json
import re
import subprocess
import sys

import pytest
from discord import Locale
from discord.app_commands.commands import validate_name

from bot.client import BlackjackBot
from bot.features.exchange.unbelievaboat import UnbelievaBoat
from bot.game.proof import proof_of
from bot.game.shoe import Shoe
from bot.store.connect import connect
from bot.ui.commands import leaves, typed_name
from tests.support.paths import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def page(name):
    return (ROOT / "docs" / name).read_text("utf-8")


@pytest.fixture
async def tree(tmp_path):
    db = await connect(str(tmp_path / "blackjack.db"))
    bot = BlackjackBot(db, cash_api=UnbelievaBoat("token", "http://127.0.0.1:1/api/v1"))
    await bot.router.install(bot)
    yield bot.tree
    await db.close()


async def test_the_command_reference_is_the_command_tree(tree):
    def row(command):
        options = "".join(
            f" {o.name}" if o.required else f" [{o.name}]" for o in command.parameters
        )
        english, japanese = (typed_name(command, name) for name in ("en", "ja"))
        return f"| `{english}{options}` | {command.description} | `{japanese}` |"

    printed = [line for line in page("commands.md").splitlines() if line.startswith("| `/")]

    assert sorted(printed) == sorted(map(row, leaves(tree)))


async def test_discord_would_accept_every_name_and_description(tree):
    """discord.py does not check the translated ones."""

    def check(siblings):
        for locale in Locale:
            own = [each.get("name_localizations", {}).get(locale.value) for each in siblings]
            assert all(own) if locale is Locale.japanese else not any(own), locale
            names = [name or each["name"] for name, each in zip(own, siblings, strict=True)]
            assert len(set(map(validate_name, names))) == len(names)
        for each in siblings:
            descriptions = [each["description"], *each["description_localizations"].values()]
            assert Locale.japanese.value in each["description_localizations"]
            assert [text for text in descriptions if not 1 < len(text) <= 100] == []
            for choice in each.get("choices", []):
                assert all(len(n) <= 100 for n in choice.get("name_localizations", {}).values())
            check(each.get("options", []))

    check([await c.get_translated_payload(tree, tree.translator) for c in tree.get_commands()])


@pytest.mark.parametrize(
    ("shoe", "change", "holds"),
    [
        (Shoe("ab" * 32, "good luck\n運", 6, 240), {}, True),
        (Shoe("cd" * 32, "", 1, 60), {}, True),
        (Shoe("ab" * 32, "", 6, 240), {"salt": "another"}, False),
        (Shoe("ab" * 32, "", 6, 240), {"commitment": "00" * 32}, False),
    ],
    ids=["salted", "ran into a second set", "another salt", "another commitment"],
)
def test_the_fairness_script_runs_as_printed(tmp_path, shoe, change, holds):
    (script,) = re.findall(r"```python\n(.*?)```", page("fairness.md"), re.DOTALL)
    (tmp_path / "check.py").write_text(script, "utf-8")
    line = json.dumps(proof_of(shoe) | change, ensure_ascii=False)
    (tmp_path / "shoe.jsonl").write_text(f"{line}\n", "utf-8")

    # -I -S: with the standard library alone.
    command = [sys.executable, "-I", "-S", "check.py", "shoe.jsonl"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    assert (done.returncode == 0, "holds" in done.stdout) == (holds, holds), done.stderr


def anchors(path):
    headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_every_link_and_every_file_named_is_there():
    for path in [*PAGES, ROOT / "CHANGELOG.md"]:
        text = path.read_text("utf-8")
        for link in re.findall(r"\]\((?!http)(.*?)\)", text):
            name, _, anchor = link.partition("#")
            target = path.parent / name if name else path
            assert target.exists(), (path.name, link)
            assert not anchor or anchor in anchors(target), (path.name, link)
        for name in re.findall(r"`((?:bot|tests)/[\w/.]*|cogs/[a-z_]+\.py)`", text):
            assert (ROOT / name).exists(), (path.name, name)


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")

    assert [path.name for path in PAGES[1:] if f"(docs/{path.name})" not in readme] == []
