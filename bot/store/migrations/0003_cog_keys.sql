-- The keys that other cogs have used. Each is a keyed hash of the server, the member and the key.
CREATE TABLE cog_keys (
    guild_id BIGINT NOT NULL,
    digest TEXT NOT NULL,
    PRIMARY KEY (guild_id, digest)
);
