-- Whose phrase was the last in a shoe's salt, and which of its phrases that was, from 1.
CREATE TABLE last_phrases (
    guild_id BIGINT NOT NULL,
    commitment TEXT NOT NULL,
    user_id BIGINT NOT NULL,
    number BIGINT NOT NULL,
    at BIGINT NOT NULL,
    PRIMARY KEY (guild_id, commitment)
);
