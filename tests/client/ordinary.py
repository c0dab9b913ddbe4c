"""An extension that uses what discord.py offers, and knows nothing of Blackjack."""

import discord
from discord import app_commands
from discord.ext import commands, tasks


class Lasting(discord.ui.View):
    def __init__(self):
        super().__init__(timeout=None)

    @discord.ui.button(label="Wave", custom_id="help:0")  # ours is bj:help:0
    async def wave(self, interaction, _):
        await interaction.response.send_message("Waved")

    @discord.ui.button(label="Write", custom_id="write")
    async def write(self, interaction, _):
        await interaction.response.send_modal(Letter())


class Letter(discord.ui.Modal, title="Letter"):
    text = discord.ui.TextInput(label="Text", custom_id="text")

    async def on_submit(self, interaction):
        await interaction.response.send_message(f"Read {self.text}")


class Vote(discord.ui.DynamicItem[discord.ui.Button], template=r"vote:(?P<number>\d+)"):
    def __init__(self, number):
        super().__init__(discord.ui.Button(label="Vote", custom_id=f"vote:{number}"))

    @classmethod
    async def from_custom_id(cls, interaction, item, match):
        return cls(match["number"])

    async def callback(self, interaction):
        await interaction.response.send_message(f"Counted {self.custom_id}")


class French(app_commands.Translator):
    async def translate(self, string, locale, context):
        return f"le-{string}" if locale is discord.Locale.french else None


class Ordinary(commands.Cog):
    def __init__(self):
        self.joined = []

    async def cog_load(self):
        self.daily.start()

    async def cog_unload(self):
        self.daily.cancel()

    @tasks.loop(hours=24)
    async def daily(self): ...

    @app_commands.command(description="Post some buttons")
    async def panel(self, interaction: discord.Interaction):
        view = Lasting().add_item(Vote(7))
        await interaction.response.send_message(interaction.user.mention, view=view)

    @app_commands.command(description="Has the name of /blackjack stats")
    @app_commands.choices(kind=[app_commands.Choice(name="all", value=0)])
    async def stats(self, interaction: discord.Interaction, kind: int = 0):
        await interaction.response.send_message("Their stats")

    @app_commands.command(description="For those who can ban")
    @app_commands.default_permissions(ban_members=True)
    async def purge(self, interaction: discord.Interaction): ...

    @app_commands.command(description="Never allowed")
    @app_commands.check(lambda interaction: False)
    async def locked(self, interaction: discord.Interaction): ...

    @locked.error
    async def explain(self, interaction, error):
        await interaction.response.send_message(type(error).__name__)

    @app_commands.command(description="Always fails")
    async def broken(self, interaction: discord.Interaction):
        await interaction.response.send_message("About to fail")
        raise ZeroDivisionError

    @commands.hybrid_command(description="Answer")
    async def ping(self, context):
        await context.send("Pong")

    @commands.Cog.listener()
    async def on_member_join(self, member):
        self.joined.append(member.name)


@app_commands.context_menu(name="balance")
async def peek(interaction: discord.Interaction, member: discord.Member): ...


async def setup(bot):
    bot.add_view(Lasting())
    bot.add_dynamic_items(Vote)
    bot.tree.add_command(peek)
    await bot.tree.set_translator(French())
    await bot.add_cog(Ordinary())
