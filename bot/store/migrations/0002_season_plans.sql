-- When and how the season under way is to end, if an admin has said.
CREATE TABLE season_plans (
    guild_id BIGINT PRIMARY KEY,
    season BIGINT NOT NULL,
    ends_at BIGINT NOT NULL,
    keeps_wallets BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    language TEXT NOT NULL
);
