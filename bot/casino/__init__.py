"""The parts that every feature builds on: wallets, settings, tables, history and long jobs."""
