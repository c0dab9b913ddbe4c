-- Roles that add to their members' daily chips. The bot need not be able to give them.
CREATE TABLE daily_roles (
    guild_id BIGINT NOT NULL,
    role_id BIGINT NOT NULL,
    amount BIGINT NOT NULL,
    PRIMARY KEY (guild_id, role_id)
);
