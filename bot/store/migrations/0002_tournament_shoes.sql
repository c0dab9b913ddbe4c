-- The last two shoes that dealt to a member in a channel's tournaments, whose rounds are not stored.
-- Two, because the newer may not have ended.
CREATE TABLE tournament_shoes (
    guild_id BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    newer TEXT NOT NULL,
    older TEXT NOT NULL,
    PRIMARY KEY (guild_id, user_id, channel_id)
);
