-- Amounts are hundredths of a chip, and times are Unix seconds.
-- A negative user_id stands for a member who has deleted their data.

CREATE TABLE guilds (
    guild_id BIGINT PRIMARY KEY,
    season BIGINT NOT NULL DEFAULT 1,
    removed_at BIGINT
);

-- channel_id 0 is the whole server.
CREATE TABLE settings (
    guild_id BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    parent_id BIGINT NOT NULL,
    changes TEXT NOT NULL,
    PRIMARY KEY (guild_id, channel_id)
);

CREATE TABLE wallets (
    guild_id BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    name TEXT NOT NULL DEFAULT '',
    balance BIGINT NOT NULL DEFAULT 0 CHECK (balance >= 0),
    held BIGINT NOT NULL DEFAULT 0 CHECK (held >= 0),
    last_bet BIGINT NOT NULL DEFAULT 0,
    daily_streak BIGINT NOT NULL DEFAULT 0,
    next_daily_at BIGINT NOT NULL DEFAULT 0,
    next_top_up_at BIGINT NOT NULL DEFAULT 0,
    not_for_gifts BIGINT NOT NULL DEFAULT 0,
    has_given BIGINT NOT NULL DEFAULT 0,
    barred BIGINT NOT NULL DEFAULT 0,
    break_until BIGINT NOT NULL DEFAULT 0,
    PRIMARY KEY (guild_id, user_id)
);
CREATE INDEX wallets_by_chips ON wallets (guild_id, (balance + held), user_id);

-- What outlives a deletion, under a keyed hash of the member's id.
CREATE TABLE marks (
    guild_id BIGINT NOT NULL,
    subject TEXT NOT NULL,
    kind TEXT NOT NULL,
    until BIGINT NOT NULL,
    PRIMARY KEY (guild_id, subject, kind)
);

-- An entry has three postings: to the member's wallet, to their stakes, and to another account.
CREATE TABLE ledger (
    id SERIAL_KEY,
    guild_id BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    key TEXT NOT NULL,
    kind TEXT NOT NULL,
    wallet BIGINT NOT NULL,
    held BIGINT NOT NULL,
    account TEXT NOT NULL,
    other BIGINT NOT NULL,
    at BIGINT NOT NULL,
    note TEXT NOT NULL,
    CHECK (wallet + held + other = 0),
    UNIQUE (guild_id, user_id, key)
);
CREATE INDEX ledger_by_member ON ledger (guild_id, user_id, id);

CREATE TABLE tables (
    channel_id BIGINT PRIMARY KEY,
    guild_id BIGINT NOT NULL,
    status TEXT NOT NULL,
    message_id BIGINT,
    state TEXT NOT NULL
);
CREATE INDEX tables_by_guild ON tables (guild_id);

CREATE TABLE rounds (
    id SERIAL_KEY,
    guild_id BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    settled_at BIGINT NOT NULL,
    story TEXT NOT NULL
);
CREATE INDEX rounds_by_guild ON rounds (guild_id, id);

CREATE TABLE seats (
    round_id BIGINT NOT NULL,
    seat BIGINT NOT NULL,
    guild_id BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    net BIGINT NOT NULL,
    chips_after BIGINT NOT NULL,
    PRIMARY KEY (round_id, seat)
);
CREATE INDEX seats_by_member ON seats (guild_id, user_id, round_id);

-- Only shoes that have ended, so nothing here is secret.
CREATE TABLE shoes (
    id SERIAL_KEY,
    guild_id BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    commitment TEXT NOT NULL,
    ended_at BIGINT NOT NULL,
    proof TEXT NOT NULL
);
CREATE INDEX shoes_by_guild ON shoes (guild_id, id);
CREATE INDEX shoes_by_channel ON shoes (channel_id, id);

-- The season under way.
CREATE TABLE stats (
    guild_id BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    first_round BIGINT NOT NULL,
    rounds BIGINT NOT NULL,
    hands BIGINT NOT NULL,
    wins BIGINT NOT NULL,
    pushes BIGINT NOT NULL,
    blackjacks BIGINT NOT NULL,
    streak BIGINT NOT NULL,
    best_streak BIGINT NOT NULL,
    worst_streak BIGINT NOT NULL,
    net BIGINT NOT NULL,
    best_win BIGINT NOT NULL,
    reviewed_to BIGINT NOT NULL,
    reviewed_rounds BIGINT NOT NULL DEFAULT 0,
    reviewed_net BIGINT NOT NULL DEFAULT 0,
    decisions BIGINT NOT NULL DEFAULT 0,
    best_decisions BIGINT NOT NULL DEFAULT 0,
    expected DOUBLE PRECISION NOT NULL DEFAULT 0,
    given_up DOUBLE PRECISION NOT NULL DEFAULT 0,
    PRIMARY KEY (guild_id, user_id)
);
CREATE INDEX stats_by_net ON stats (guild_id, net, user_id);
CREATE INDEX stats_by_best_win ON stats (guild_id, best_win, user_id);

-- The leaderboards of seasons that are over.
CREATE TABLE standings (
    guild_id BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    season BIGINT NOT NULL,
    board TEXT NOT NULL,
    score BIGINT NOT NULL,
    PRIMARY KEY (guild_id, user_id, season, board)
);
CREATE INDEX standings_by_score ON standings (guild_id, season, board, score, user_id);

CREATE TABLE drills (
    guild_id BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    question TEXT NOT NULL,
    owed BIGINT NOT NULL,
    PRIMARY KEY (guild_id, user_id, question)
);

CREATE TABLE admin_acts (
    id SERIAL_KEY,
    guild_id BIGINT NOT NULL,
    key TEXT NOT NULL,
    admin_id BIGINT NOT NULL,
    admin_name TEXT NOT NULL,
    act TEXT NOT NULL,
    member_id BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    amount BIGINT NOT NULL,
    note TEXT NOT NULL,
    at BIGINT NOT NULL,
    UNIQUE (guild_id, key)
);
CREATE INDEX admin_acts_by_guild ON admin_acts (guild_id, id);

-- Which process holds which shards. Only PostgreSQL needs it.
CREATE TABLE owners (
    id SERIAL_KEY,
    shard_count BIGINT NOT NULL,
    shard_ids TEXT NOT NULL
);
