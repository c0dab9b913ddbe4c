-- Who added each phrase of a shoe's salt, numbered from 1. Format 2 kept only the last, with no text.
CREATE TABLE phrases (
    guild_id BIGINT NOT NULL,
    commitment TEXT NOT NULL,
    number BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    text TEXT NOT NULL,
    at BIGINT NOT NULL,
    PRIMARY KEY (guild_id, commitment, number)
);
CREATE INDEX phrases_by_member ON phrases (guild_id, user_id);
INSERT INTO phrases SELECT guild_id, commitment, number, user_id, '', at FROM last_phrases;
DROP TABLE last_phrases;
