-- Messages that the bot has yet to post. `members` and `facts` are JSON.
CREATE TABLE announcements (
    id SERIAL_KEY,
    guild_id BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    kind TEXT NOT NULL,
    language TEXT NOT NULL,
    members TEXT NOT NULL,
    facts TEXT NOT NULL,
    at BIGINT NOT NULL
);
CREATE INDEX announcements_by_guild ON announcements (guild_id, id);
