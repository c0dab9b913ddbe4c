-- What each member has done in all seasons. streak is the rounds won since the last that was lost.
CREATE TABLE records (
    guild_id BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    rounds BIGINT NOT NULL DEFAULT 0,
    net BIGINT NOT NULL DEFAULT 0,
    best_win BIGINT NOT NULL DEFAULT 0,
    streak BIGINT NOT NULL DEFAULT 0,
    best_streak BIGINT NOT NULL DEFAULT 0,
    tournaments_won BIGINT NOT NULL DEFAULT 0,
    seasons_won BIGINT NOT NULL DEFAULT 0,
    PRIMARY KEY (guild_id, user_id)
);

-- A pruned round of an earlier season has left its net, and perhaps a season's best win.
INSERT INTO records
SELECT guild_id, user_id, SUM(rounds), SUM(net), MAX(best_win), MAX(streak), MAX(best_streak),
    SUM(tournaments_won), SUM(seasons_won)
FROM (
    -- A row for each run of rounds from one loss to the next. This season's are counted by stats.
    SELECT guild_id, user_id, SUM(is_earlier) AS rounds, SUM(net) AS net, MAX(net) AS best_win,
        CASE WHEN losses = MAX(losses) OVER (PARTITION BY guild_id, user_id)
            THEN SUM(is_win) ELSE 0 END AS streak,
        SUM(is_win) AS best_streak, 0 AS tournaments_won, 0 AS seasons_won
    FROM (
        SELECT guild_id, user_id, seats.net,
            CASE WHEN seats.net > 0 THEN 1 ELSE 0 END AS is_win,
            CASE WHEN round_id >= first_round THEN 0 ELSE 1 END AS is_earlier,
            SUM(CASE WHEN seats.net < 0 THEN 1 ELSE 0 END)
                OVER (PARTITION BY guild_id, user_id ORDER BY round_id) AS losses
        FROM seats LEFT JOIN stats USING (guild_id, user_id)
    ) AS played
    GROUP BY guild_id, user_id, losses

    UNION ALL
    SELECT guild_id, user_id, rounds, 0, best_win, streak, best_streak, 0, 0 FROM stats

    UNION ALL
    SELECT guild_id, user_id, 0, net, 0, 0, 0, 0, 0 FROM pruned_seats

    UNION ALL
    SELECT guild_id, user_id, 0, 0, score, 0, 0, 0, 0 FROM standings WHERE board = 'best_win'

    UNION ALL
    SELECT guild_id, user_id, 0, 0, 0, 0, 0, 1, 0 FROM (
        SELECT entrants.guild_id, user_id,
            RANK() OVER (PARTITION BY entrants.guild_id, tournament ORDER BY stack DESC) AS place
        FROM entrants JOIN tournaments
            ON tournaments.guild_id = entrants.guild_id AND number = tournament
        WHERE status = 'finished' AND has_forfeited = 0
    ) AS placed WHERE place = 1

    UNION ALL
    SELECT guild_id, user_id, 0, 0, 0, 0, 0, 0, 1 FROM (
        SELECT guild_id, user_id,
            RANK() OVER (PARTITION BY guild_id, standings.season ORDER BY score DESC) AS place
        FROM standings JOIN guilds USING (guild_id)
        WHERE board = 'chips' AND standings.season < guilds.season
    ) AS placed WHERE place = 1
) AS parts
JOIN wallets USING (guild_id, user_id)
WHERE user_id > 0
GROUP BY guild_id, user_id;

UPDATE records SET best_win = 0 WHERE best_win < 0;
