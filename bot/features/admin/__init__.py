"""What admins and moderators do: to wallets, to members, to tables and to settings."""
