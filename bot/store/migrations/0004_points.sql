-- A member's first ten hands of one of the server's days. `day` is an ISO date and `hands` is JSON.
-- `season` is the one in which the tenth hand was played, and is 0 until then.
CREATE TABLE daily_tens (
    guild_id BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    day TEXT NOT NULL,
    ends_at BIGINT NOT NULL,
    season BIGINT NOT NULL,
    hands TEXT NOT NULL,
    points BIGINT NOT NULL,
    awaits_solver BIGINT NOT NULL,
    PRIMARY KEY (guild_id, user_id, day)
);
CREATE INDEX daily_tens_to_judge ON daily_tens (guild_id, day, user_id) WHERE awaits_solver = 1;

-- The boards of points, worked out from daily_tens. `period` is a day, a Monday or a season.
CREATE TABLE point_scores (
    guild_id BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    board TEXT NOT NULL,
    period TEXT NOT NULL,
    score BIGINT NOT NULL,
    PRIMARY KEY (guild_id, user_id, board, period)
);
CREATE INDEX point_scores_by_score ON point_scores (guild_id, board, period, score, user_id);

ALTER TABLE wallets ADD COLUMN next_ten_at BIGINT NOT NULL DEFAULT 0;
ALTER TABLE wallets ADD COLUMN ten_hands_left BIGINT NOT NULL DEFAULT 0;
ALTER TABLE wallets ADD COLUMN crown_until BIGINT NOT NULL DEFAULT 0;
ALTER TABLE wallets ADD COLUMN tournament_season BIGINT NOT NULL DEFAULT 0;

-- Whether the member had played enough to win a prize. In earlier seasons, everyone could.
ALTER TABLE standings ADD COLUMN may_win BIGINT NOT NULL DEFAULT 1;
CREATE INDEX standings_that_may_win ON standings (guild_id, season, board, may_win, score, user_id);

-- The present season began with the last entry of its kind in the admins' log.
UPDATE wallets SET tournament_season = COALESCE(
    (SELECT season FROM guilds WHERE guild_id = wallets.guild_id), 1
)
WHERE (guild_id, user_id) IN (
    SELECT entrants.guild_id, user_id FROM entrants
    JOIN tournaments ON tournaments.guild_id = entrants.guild_id AND number = tournament
    WHERE status = 'finished' AND has_forfeited = 0 AND is_absent = 0 AND starts_at >= (
        SELECT COALESCE(MAX(at), 0) FROM admin_acts
        WHERE guild_id = entrants.guild_id AND act IN ('season', 'season_boards')
    )
);
