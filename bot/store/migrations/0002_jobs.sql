-- Long work that has begun and not ended. `arguments` is JSON, and the rest is how far it has got.
CREATE TABLE jobs (
    guild_id BIGINT NOT NULL,
    key TEXT NOT NULL,
    kind TEXT NOT NULL,
    arguments TEXT NOT NULL,
    stage TEXT NOT NULL,
    position BIGINT NOT NULL,
    changed BIGINT NOT NULL,
    PRIMARY KEY (guild_id, key)
);

-- The balances that an import under way has yet to set.
CREATE TABLE pending_balances (
    guild_id BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    balance BIGINT NOT NULL,
    PRIMARY KEY (guild_id, user_id)
);

-- What each member won or lost in the rounds that have been pruned.
CREATE TABLE pruned_seats (
    guild_id BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    net BIGINT NOT NULL,
    PRIMARY KEY (guild_id, user_id)
);
