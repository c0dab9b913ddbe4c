-- Roles that are for sale, or are prizes.
CREATE TABLE role_offers (
    guild_id BIGINT NOT NULL,
    role_id BIGINT NOT NULL,
    purpose TEXT NOT NULL,
    price BIGINT NOT NULL,
    days BIGINT NOT NULL,
    below_role BIGINT NOT NULL,
    PRIMARY KEY (guild_id, role_id)
);

-- One purchase or prize each. due_at is when Discord must next be asked, if ever.
CREATE TABLE role_grants (
    id SERIAL_KEY,
    guild_id BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    role_id BIGINT NOT NULL,
    purpose TEXT NOT NULL,
    price BIGINT NOT NULL,
    days BIGINT NOT NULL,
    below_role BIGINT NOT NULL,
    state TEXT NOT NULL,
    at BIGINT NOT NULL,
    due_at BIGINT,
    ends_at BIGINT,
    wallet_was_reset BIGINT NOT NULL DEFAULT 0,
    not_for_gifts BIGINT NOT NULL DEFAULT 0
);
CREATE INDEX role_grants_by_member ON role_grants (guild_id, user_id, role_id);
CREATE INDEX role_grants_by_due_at ON role_grants (due_at);
