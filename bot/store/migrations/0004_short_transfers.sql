-- missing is how much less a member's cash rose than the transfer sent.
ALTER TABLE transfers ADD COLUMN missing BIGINT NOT NULL DEFAULT 0;
