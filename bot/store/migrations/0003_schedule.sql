-- Tournaments and ends of seasons that are yet to come. `terms` is JSON.
CREATE TABLE schedule (
    id SERIAL_KEY,
    guild_id BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    parent_id BIGINT NOT NULL,
    category_id BIGINT NOT NULL,
    kind TEXT NOT NULL,
    language TEXT NOT NULL,
    first_at BIGINT NOT NULL,
    repeats TEXT NOT NULL,
    time_zone TEXT NOT NULL,
    terms TEXT NOT NULL,
    next_at BIGINT NOT NULL,
    lead_seconds BIGINT NOT NULL,
    paused_for TEXT NOT NULL,
    times_empty BIGINT NOT NULL,
    version BIGINT NOT NULL
);
CREATE INDEX schedule_by_guild ON schedule (guild_id, id);

INSERT INTO schedule (
    guild_id, channel_id, parent_id, category_id, kind, language, first_at, repeats, time_zone,
    terms, next_at, lead_seconds, paused_for, times_empty, version
)
SELECT
    guild_id, channel_id, 0, 0, 'season', language, ends_at, '', 'UTC',
    CASE WHEN keeps_wallets = 0 THEN '{"keeps_wallets": false}' ELSE '{"keeps_wallets": true}' END,
    ends_at, 0, '', 0, 0
FROM season_plans ORDER BY guild_id;
DROP TABLE season_plans;

ALTER TABLE tournaments ADD COLUMN is_challenge BIGINT NOT NULL DEFAULT 0;
ALTER TABLE tournaments ADD COLUMN required_role BIGINT NOT NULL DEFAULT 0;
ALTER TABLE tournaments ADD COLUMN mentioned_role BIGINT NOT NULL DEFAULT 0;
ALTER TABLE tournaments ADD COLUMN event_id BIGINT NOT NULL DEFAULT 0;
ALTER TABLE tournaments ADD COLUMN waits_for BIGINT NOT NULL DEFAULT 0;
ALTER TABLE entrants ADD COLUMN is_absent BIGINT NOT NULL DEFAULT 0;
