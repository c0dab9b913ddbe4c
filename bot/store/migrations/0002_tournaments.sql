-- Tournaments are numbered within their server. needs_showing: its lobby's message is out of date.
CREATE TABLE tournaments (
    guild_id BIGINT NOT NULL,
    number BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    parent_id BIGINT NOT NULL,
    category_id BIGINT NOT NULL,
    language TEXT NOT NULL,
    fee BIGINT NOT NULL,
    added BIGINT NOT NULL,
    rounds BIGINT NOT NULL,
    starts_at BIGINT NOT NULL,
    status TEXT NOT NULL,
    round BIGINT NOT NULL,
    cancelled_for TEXT NOT NULL,
    needs_showing BIGINT NOT NULL,
    message_id BIGINT,
    PRIMARY KEY (guild_id, number)
);

-- Those whose fee has not been returned. stack is as of the last round that every table finished.
CREATE TABLE entrants (
    guild_id BIGINT NOT NULL,
    tournament BIGINT NOT NULL,
    position BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    name TEXT NOT NULL,
    entered_at BIGINT NOT NULL,
    stack BIGINT NOT NULL,
    has_forfeited BIGINT NOT NULL,
    prize BIGINT NOT NULL,
    prize_from_fees BIGINT NOT NULL,
    PRIMARY KEY (guild_id, tournament, position)
);
CREATE INDEX entrants_by_member ON entrants (guild_id, user_id);
