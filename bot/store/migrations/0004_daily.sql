-- When the daily chips were last claimed, which tells the claim's day in any time zone.
ALTER TABLE wallets ADD COLUMN last_daily_at BIGINT NOT NULL DEFAULT 0;
