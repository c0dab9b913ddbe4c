-- rate is the hundredths of a chip for one of UnbelievaBoat's cash, and 0 while it is closed.
CREATE TABLE exchanges (
    guild_id BIGINT PRIMARY KEY,
    rate BIGINT NOT NULL,
    daily_cap BIGINT NOT NULL
);

-- key is the id of the member's request, so not even a restored backup uses one again.
CREATE TABLE transfers (
    guild_id BIGINT NOT NULL,
    key TEXT NOT NULL,
    user_id BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    language TEXT NOT NULL,
    direction TEXT NOT NULL,
    cash BIGINT NOT NULL CHECK (cash > 0),
    rate BIGINT NOT NULL CHECK (rate > 0),
    at BIGINT NOT NULL,
    state TEXT NOT NULL,
    step BIGINT NOT NULL,
    PRIMARY KEY (guild_id, key)
);
CREATE INDEX transfers_by_member ON transfers (guild_id, user_id, at);
CREATE INDEX transfers_by_state ON transfers (state, guild_id);
