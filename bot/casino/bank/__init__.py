"""Wallets and the ledger. Every function here works inside the transaction it is given."""
