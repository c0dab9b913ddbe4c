-- Whether a member's private results get a line from the coach.

ALTER TABLE wallets ADD COLUMN wants_coach BIGINT NOT NULL DEFAULT 0;
