-- A channel has several tables. The owner is 0 for the channel's own, and a member for a solo table.

CREATE TABLE owned_tables (
    channel_id BIGINT NOT NULL,
    owner BIGINT NOT NULL,
    guild_id BIGINT NOT NULL,
    status TEXT NOT NULL,
    message_id BIGINT,
    state TEXT NOT NULL,
    PRIMARY KEY (channel_id, owner)
);
INSERT INTO owned_tables SELECT channel_id, 0, guild_id, status, message_id, state FROM tables;
DROP TABLE tables;
ALTER TABLE owned_tables RENAME TO tables;
CREATE INDEX tables_by_guild ON tables (guild_id);

-- Whom each table's state names, so that a member's tables are found without reading them all.
CREATE TABLE table_members (
    guild_id BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    owner BIGINT NOT NULL,
    PRIMARY KEY (guild_id, user_id, channel_id, owner)
);
