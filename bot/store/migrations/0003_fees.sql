-- Fees that may yet come back from a tournament count on the board of chips, as stakes do.
ALTER TABLE wallets ADD COLUMN in_fees BIGINT NOT NULL DEFAULT 0;

UPDATE wallets SET in_fees = paid.fees FROM (
    SELECT entrants.guild_id, user_id, SUM(fee) AS fees FROM entrants JOIN tournaments
        ON tournaments.guild_id = entrants.guild_id AND number = tournament
    WHERE status IN ('open', 'playing') AND has_forfeited = 0
    GROUP BY entrants.guild_id, user_id
) AS paid
WHERE paid.guild_id = wallets.guild_id AND paid.user_id = wallets.user_id;

DROP INDEX wallets_by_chips;
CREATE INDEX wallets_by_chips ON wallets
    (guild_id, ranked_season, (balance + held + in_fees), user_id, departed, barred, bar_ends);
