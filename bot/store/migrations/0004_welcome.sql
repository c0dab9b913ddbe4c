-- Servers that already have the bot get no welcome.
ALTER TABLE guilds ADD COLUMN is_welcomed BIGINT NOT NULL DEFAULT 0;
UPDATE guilds SET is_welcomed = 1;

ALTER TABLE schedule ADD COLUMN is_from_set_up BIGINT NOT NULL DEFAULT 0;
