"""What every feature stands on: wallets, settings, tables, history and long jobs."""
