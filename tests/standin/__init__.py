"""A stand-in for Discord on loopback, for real processes of the bot to connect to.

It follows Discord's documentation and discord.py's source, and has not been compared with Discord.
"""
