-- A database as format 4 stored it. Never change it: every later release must open it.
BEGIN TRANSACTION;
CREATE TABLE admin_acts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id BIGINT NOT NULL,
    key TEXT NOT NULL,
    admin_id BIGINT NOT NULL,
    admin_name TEXT NOT NULL,
    act TEXT NOT NULL,
    member_id BIGINT NOT NULL,
    target_id BIGINT NOT NULL,
    amount BIGINT NOT NULL,
    note TEXT NOT NULL,
    at BIGINT NOT NULL,
    UNIQUE (guild_id, key)
);
INSERT INTO "admin_acts" VALUES(1,900000000000000000,'request-1',700000000000000009,'Boss','settings',0,0,0,'{"chip_name": "gem/gems"}',1767268800);
INSERT INTO "admin_acts" VALUES(2,900000000000000000,'request-2:zone',700000000000000009,'Boss','settings',0,0,0,'{"time_zone": "Asia/Tokyo"}',1767268800);
INSERT INTO "admin_acts" VALUES(3,900000000000000000,'request-2',700000000000000009,'Boss','set_up',0,800000000000000001,0,'',1767268800);
INSERT INTO "admin_acts" VALUES(4,900000000000000000,'request-26',700000000000000009,'Boss','tournament',0,800000000000000001,10000,'',1767268800);
INSERT INTO "admin_acts" VALUES(5,900000000000000000,'request-29',700000000000000009,'Boss','tournament_start',0,0,1,'',1767268800);
INSERT INTO "admin_acts" VALUES(6,900000000000000000,'request-32',700000000000000009,'Boss','exchange_rate',0,0,1000,'',1767268800);
CREATE TABLE announcements (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    kind TEXT NOT NULL,
    language TEXT NOT NULL,
    members TEXT NOT NULL,
    facts TEXT NOT NULL,
    at BIGINT NOT NULL
);
INSERT INTO "announcements" VALUES(1,900000000000000000,800000000000000001,'welcome','en','[]','{}',1767268800);
INSERT INTO "announcements" VALUES(2,900000000000000000,800000000000000001,'scheduled','en','[]','{"events": [["tournament", 1767441600, "weekly", {"fee": 0, "rounds": 10, "starts_in": 1800, "added": 100000, "required_role": 0, "mentioned_role": 0}], ["season", 1769871600, "monthly", {"keeps_wallets": true, "prize": "points"}]]}',1767268800);
CREATE TABLE blackjack_meta (key TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "blackjack_meta" VALUES('version','4');
INSERT INTO "blackjack_meta" VALUES('hash_key','f2759baed546ccfec24aeb7a567bb4defdb1930cd4a1af04c8d06c822f684d8b');
INSERT INTO "blackjack_meta" VALUES('stamp','in use');
CREATE TABLE cog_keys (
    guild_id BIGINT NOT NULL,
    digest TEXT NOT NULL, call_digest TEXT NOT NULL DEFAULT '',
    PRIMARY KEY (guild_id, digest)
);
INSERT INTO "cog_keys" VALUES(900000000000000000,'647ce72b56955f4426caa49b97aecdc5','16eef8ed5263db3422e039bc47f945bd');
CREATE TABLE daily_roles (
    guild_id BIGINT NOT NULL,
    role_id BIGINT NOT NULL,
    amount BIGINT NOT NULL,
    PRIMARY KEY (guild_id, role_id)
);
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
INSERT INTO "daily_tens" VALUES(900000000000000000,700000000000000002,'2026-01-01',1767279600,1,'[[1,"right",1],[2,"right",1],[3,"right",1],[4,"right",1],[5,"right",0],[6,"right",0],[7,"right",0],[8,"right",0],[9,"right",0],[10,"right",0]]',14,0);
INSERT INTO "daily_tens" VALUES(900000000000000000,700000000000000001,'2026-01-01',1767279600,0,'[[11,"right",1]]',2,0);
CREATE TABLE drills (
    guild_id BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    question TEXT NOT NULL,
    owed BIGINT NOT NULL,
    PRIMARY KEY (guild_id, user_id, question)
);
CREATE TABLE entrants (
    guild_id BIGINT NOT NULL,
    tournament BIGINT NOT NULL,
    position BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    name TEXT NOT NULL,
    entered_at BIGINT NOT NULL,
    stack BIGINT NOT NULL,
    has_forfeited BIGINT NOT NULL,
    prize BIGINT NOT NULL,
    prize_from_fees BIGINT NOT NULL, is_absent BIGINT NOT NULL DEFAULT 0, fee_bought BIGINT NOT NULL DEFAULT 0,
    PRIMARY KEY (guild_id, tournament, position)
);
INSERT INTO "entrants" VALUES(900000000000000000,1,1,700000000000000001,'Ann',1767268800,100000,0,0,0,0,0);
INSERT INTO "entrants" VALUES(900000000000000000,1,2,700000000000000002,'Bob',1767268800,100000,0,0,0,0,0);
CREATE TABLE exchanges (
    guild_id BIGINT PRIMARY KEY,
    rate BIGINT NOT NULL,
    daily_cap BIGINT NOT NULL
);
INSERT INTO "exchanges" VALUES(900000000000000000,1000,0);
CREATE TABLE guilds (
    guild_id BIGINT PRIMARY KEY,
    season BIGINT NOT NULL DEFAULT 1,
    removed_at BIGINT
, is_welcomed BIGINT NOT NULL DEFAULT 0);
INSERT INTO "guilds" VALUES(900000000000000000,1,NULL,1);
CREATE TABLE jobs (
    guild_id BIGINT NOT NULL,
    key TEXT NOT NULL,
    kind TEXT NOT NULL,
    arguments TEXT NOT NULL,
    stage TEXT NOT NULL,
    position BIGINT NOT NULL,
    changed BIGINT NOT NULL,
    PRIMARY KEY (guild_id, key)
);
CREATE TABLE ledger (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    key TEXT NOT NULL,
    kind TEXT NOT NULL,
    wallet BIGINT NOT NULL,
    held BIGINT NOT NULL,
    account TEXT NOT NULL,
    other BIGINT NOT NULL,
    at BIGINT NOT NULL,
    note TEXT NOT NULL, bought BIGINT NOT NULL DEFAULT 0,
    CHECK (wallet + held + other = 0),
    UNIQUE (guild_id, user_id, key)
);
INSERT INTO "ledger" VALUES(1,900000000000000000,700000000000000002,'start','start',100000,0,'mint',-100000,1767268800,'',0);
INSERT INTO "ledger" VALUES(2,900000000000000000,700000000000000002,'request-3','bet',-1000,1000,'',0,1767268800,'',0);
INSERT INTO "ledger" VALUES(3,900000000000000000,700000000000000002,'700000000000000002:1:end','settle',2000,-1000,'house',-1000,1767268800,'',0);
INSERT INTO "ledger" VALUES(4,900000000000000000,700000000000000002,'request-5','bet',-1000,1000,'',0,1767268800,'',0);
INSERT INTO "ledger" VALUES(5,900000000000000000,700000000000000002,'700000000000000002:2:end','settle',2000,-1000,'house',-1000,1767268800,'',0);
INSERT INTO "ledger" VALUES(6,900000000000000000,700000000000000002,'request-7','bet',-1000,1000,'',0,1767268800,'',0);
INSERT INTO "ledger" VALUES(7,900000000000000000,700000000000000002,'700000000000000002:3:end','settle',2000,-1000,'house',-1000,1767268800,'',0);
INSERT INTO "ledger" VALUES(8,900000000000000000,700000000000000002,'request-9','bet',-1000,1000,'',0,1767268800,'',0);
INSERT INTO "ledger" VALUES(9,900000000000000000,700000000000000002,'700000000000000002:4:end','settle',2000,-1000,'house',-1000,1767268800,'',0);
INSERT INTO "ledger" VALUES(10,900000000000000000,700000000000000002,'request-11','bet',-1000,1000,'',0,1767268800,'',0);
INSERT INTO "ledger" VALUES(11,900000000000000000,700000000000000002,'700000000000000002:5:end','settle',0,-1000,'house',1000,1767268800,'',0);
INSERT INTO "ledger" VALUES(12,900000000000000000,700000000000000002,'request-13','bet',-1000,1000,'',0,1767268800,'',0);
INSERT INTO "ledger" VALUES(13,900000000000000000,700000000000000002,'700000000000000002:6:end','settle',0,-1000,'house',1000,1767268800,'',0);
INSERT INTO "ledger" VALUES(14,900000000000000000,700000000000000002,'request-15','bet',-1000,1000,'',0,1767268800,'',0);
INSERT INTO "ledger" VALUES(15,900000000000000000,700000000000000002,'700000000000000002:7:end','settle',0,-1000,'house',1000,1767268800,'',0);
INSERT INTO "ledger" VALUES(16,900000000000000000,700000000000000002,'request-17','bet',-1000,1000,'',0,1767268800,'',0);
INSERT INTO "ledger" VALUES(17,900000000000000000,700000000000000002,'700000000000000002:8:end','settle',0,-1000,'house',1000,1767268800,'',0);
INSERT INTO "ledger" VALUES(18,900000000000000000,700000000000000002,'request-19','bet',-1000,1000,'',0,1767268800,'',0);
INSERT INTO "ledger" VALUES(19,900000000000000000,700000000000000002,'700000000000000002:9:end','settle',0,-1000,'house',1000,1767268800,'',0);
INSERT INTO "ledger" VALUES(20,900000000000000000,700000000000000002,'request-21','bet',-1000,1000,'',0,1767268800,'',0);
INSERT INTO "ledger" VALUES(21,900000000000000000,700000000000000002,'700000000000000002:10:end','settle',0,-1000,'house',1000,1767268800,'',0);
INSERT INTO "ledger" VALUES(22,900000000000000000,700000000000000001,'start','start',100000,0,'mint',-100000,1767268800,'',0);
INSERT INTO "ledger" VALUES(23,900000000000000000,700000000000000001,'request-23','bet',-1000,1000,'',0,1767268800,'',0);
INSERT INTO "ledger" VALUES(24,900000000000000000,700000000000000001,'700000000000000001:1:end','settle',2000,-1000,'house',-1000,1767268800,'',0);
INSERT INTO "ledger" VALUES(25,900000000000000000,700000000000000003,'start','start',100000,0,'mint',-100000,1767268800,'',0);
INSERT INTO "ledger" VALUES(26,900000000000000000,700000000000000003,'request-25','daily',50000,0,'mint',-50000,1767268800,'',0);
INSERT INTO "ledger" VALUES(27,900000000000000000,700000000000000002,'cog:d14e423d37745555661db95a06fafbb4','cog_add',5000,0,'mint',-5000,1767268800,'A shift',0);
INSERT INTO "ledger" VALUES(28,900000000000000000,700000000000000001,'request-27','entry_fee',-10000,0,'pool',10000,1767268800,'1',0);
INSERT INTO "ledger" VALUES(29,900000000000000000,700000000000000002,'request-28','entry_fee',-10000,0,'pool',10000,1767268800,'1',0);
INSERT INTO "ledger" VALUES(30,900000000000000000,700000000000000003,'request-33','exchange_in',100000,0,'exchange',-100000,1767268800,'request-33',100000);
INSERT INTO "ledger" VALUES(31,900000000000000000,700000000000000001,'request-35','bet',-1000,1000,'',0,1767268800,'',0);
INSERT INTO "ledger" VALUES(32,900000000000000000,700000000000000002,'request-36','bet',-1000,1000,'',0,1767268800,'',0);
INSERT INTO "ledger" VALUES(33,900000000000000000,700000000000000003,'request-40','bet',-10000,10000,'',0,1767268800,'',-4000);
CREATE TABLE marks (
    guild_id BIGINT NOT NULL,
    subject TEXT NOT NULL,
    kind TEXT NOT NULL,
    until BIGINT NOT NULL,
    PRIMARY KEY (guild_id, subject, kind)
);
CREATE TABLE owners (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    shard_count BIGINT NOT NULL,
    shard_ids TEXT NOT NULL
);
CREATE TABLE pending_balances (
    guild_id BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    balance BIGINT NOT NULL,
    PRIMARY KEY (guild_id, user_id)
);
CREATE TABLE phrases (
    guild_id BIGINT NOT NULL,
    commitment TEXT NOT NULL,
    number BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    text TEXT NOT NULL,
    at BIGINT NOT NULL,
    PRIMARY KEY (guild_id, commitment, number)
);
CREATE TABLE point_scores (
    guild_id BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    board TEXT NOT NULL,
    period TEXT NOT NULL,
    score BIGINT NOT NULL,
    PRIMARY KEY (guild_id, user_id, board, period)
);
INSERT INTO "point_scores" VALUES(900000000000000000,700000000000000002,'points','1',504403158265495552);
INSERT INTO "point_scores" VALUES(900000000000000000,700000000000000002,'today','2026-01-01',504403158265495552);
INSERT INTO "point_scores" VALUES(900000000000000000,700000000000000002,'week_points','2025-12-29',504403158265495552);
CREATE TABLE pruned_seats (
    guild_id BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    net BIGINT NOT NULL,
    PRIMARY KEY (guild_id, user_id)
);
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
INSERT INTO "records" VALUES(900000000000000000,700000000000000002,10,-2000,1000,0,4,0,0);
INSERT INTO "records" VALUES(900000000000000000,700000000000000001,1,1000,1000,1,1,0,0);
CREATE TABLE role_grants (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    role_id BIGINT NOT NULL,
    purpose TEXT NOT NULL,
    price BIGINT NOT NULL,
    days BIGINT NOT NULL,
    below_role BIGINT NOT NULL,
    state TEXT NOT NULL,
    at BIGINT NOT NULL,
    due_at BIGINT,
    ends_at BIGINT,
    wallet_was_reset BIGINT NOT NULL DEFAULT 0,
    not_for_gifts BIGINT NOT NULL DEFAULT 0
, price_bought BIGINT NOT NULL DEFAULT 0);
CREATE TABLE role_offers (
    guild_id BIGINT NOT NULL,
    role_id BIGINT NOT NULL,
    purpose TEXT NOT NULL,
    price BIGINT NOT NULL,
    days BIGINT NOT NULL,
    below_role BIGINT NOT NULL,
    PRIMARY KEY (guild_id, role_id)
);
CREATE TABLE rounds (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    settled_at BIGINT NOT NULL,
    story TEXT NOT NULL
);
INSERT INTO "rounds" VALUES(1,900000000000000000,700000000000000002,1767268800,'{"record":{"rules":{},"bets":[1000],"cards":["KS","9C","QS","8D"],"moves":[[0,"stand",0]]},"commitment":"fcfc282496b4d1c0f46d166d828dd9ea3c5ce2e1245af10baa97f121ea5433b2","unseen":[19,16,14,16,20,20,12,17,14,61]}');
INSERT INTO "rounds" VALUES(2,900000000000000000,700000000000000002,1767268800,'{"record":{"rules":{},"bets":[1000],"cards":["KS","9C","QS","8D"],"moves":[[0,"stand",0]]},"commitment":"fcfc282496b4d1c0f46d166d828dd9ea3c5ce2e1245af10baa97f121ea5433b2","unseen":[19,16,14,16,20,20,12,17,14,61]}');
INSERT INTO "rounds" VALUES(3,900000000000000000,700000000000000002,1767268800,'{"record":{"rules":{},"bets":[1000],"cards":["KS","9C","QS","8D"],"moves":[[0,"stand",0]]},"commitment":"fcfc282496b4d1c0f46d166d828dd9ea3c5ce2e1245af10baa97f121ea5433b2","unseen":[19,16,14,16,20,20,12,17,14,61]}');
INSERT INTO "rounds" VALUES(4,900000000000000000,700000000000000002,1767268800,'{"record":{"rules":{},"bets":[1000],"cards":["KS","9C","QS","8D"],"moves":[[0,"stand",0]]},"commitment":"fcfc282496b4d1c0f46d166d828dd9ea3c5ce2e1245af10baa97f121ea5433b2","unseen":[19,16,14,16,20,20,12,17,14,61]}');
INSERT INTO "rounds" VALUES(5,900000000000000000,700000000000000002,1767268800,'{"record":{"rules":{},"bets":[1000],"cards":["QD","TD","7C","KS"],"moves":[[0,"stand",0]]},"commitment":"80903da4e6bbdf96e8ff6fc3966b0cfd355c7e860bdd1caa8e4722d9230e40ac","unseen":[23,22,22,20,21,20,23,16,22,85]}');
INSERT INTO "rounds" VALUES(6,900000000000000000,700000000000000002,1767268800,'{"record":{"rules":{},"bets":[1000],"cards":["QD","TD","7C","KS"],"moves":[[0,"stand",0]]},"commitment":"80903da4e6bbdf96e8ff6fc3966b0cfd355c7e860bdd1caa8e4722d9230e40ac","unseen":[23,22,22,20,21,20,23,16,22,85]}');
INSERT INTO "rounds" VALUES(7,900000000000000000,700000000000000002,1767268800,'{"record":{"rules":{},"bets":[1000],"cards":["QD","TD","7C","KS"],"moves":[[0,"stand",0]]},"commitment":"80903da4e6bbdf96e8ff6fc3966b0cfd355c7e860bdd1caa8e4722d9230e40ac","unseen":[23,22,22,20,21,20,23,16,22,85]}');
INSERT INTO "rounds" VALUES(8,900000000000000000,700000000000000002,1767268800,'{"record":{"rules":{},"bets":[1000],"cards":["QD","TD","7C","KS"],"moves":[[0,"stand",0]]},"commitment":"80903da4e6bbdf96e8ff6fc3966b0cfd355c7e860bdd1caa8e4722d9230e40ac","unseen":[23,22,22,20,21,20,23,16,22,85]}');
INSERT INTO "rounds" VALUES(9,900000000000000000,700000000000000002,1767268800,'{"record":{"rules":{},"bets":[1000],"cards":["QD","TD","7C","KS"],"moves":[[0,"stand",0]]},"commitment":"80903da4e6bbdf96e8ff6fc3966b0cfd355c7e860bdd1caa8e4722d9230e40ac","unseen":[23,22,22,20,21,20,23,16,22,85]}');
INSERT INTO "rounds" VALUES(10,900000000000000000,700000000000000002,1767268800,'{"record":{"rules":{},"bets":[1000],"cards":["QD","TD","7C","KS"],"moves":[[0,"stand",0]]},"commitment":"80903da4e6bbdf96e8ff6fc3966b0cfd355c7e860bdd1caa8e4722d9230e40ac","unseen":[23,22,22,20,21,20,23,16,22,85]}');
INSERT INTO "rounds" VALUES(11,900000000000000000,700000000000000001,1767268800,'{"record":{"rules":{},"bets":[1000],"cards":["KS","9C","QS","8D"],"moves":[[0,"stand",0]]},"commitment":"fcfc282496b4d1c0f46d166d828dd9ea3c5ce2e1245af10baa97f121ea5433b2","unseen":[19,16,14,16,20,20,12,17,14,61]}');
CREATE TABLE schedule (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    parent_id BIGINT NOT NULL,
    category_id BIGINT NOT NULL,
    kind TEXT NOT NULL,
    language TEXT NOT NULL,
    first_at BIGINT NOT NULL,
    repeats TEXT NOT NULL,
    time_zone TEXT NOT NULL,
    terms TEXT NOT NULL,
    next_at BIGINT NOT NULL,
    lead_seconds BIGINT NOT NULL,
    paused_for TEXT NOT NULL,
    times_empty BIGINT NOT NULL,
    version BIGINT NOT NULL
, ends_day BIGINT NOT NULL DEFAULT 0, is_from_set_up BIGINT NOT NULL DEFAULT 0);
INSERT INTO "schedule" VALUES(1,900000000000000000,800000000000000001,0,0,'tournament','en',1767441600,'weekly','Asia/Tokyo','{"fee": 0, "rounds": 10, "starts_in": 1800, "added": 100000, "required_role": 0, "mentioned_role": 0}',1767441600,1800,'',0,0,0,1);
INSERT INTO "schedule" VALUES(2,900000000000000000,800000000000000001,0,0,'season','en',1769871600,'monthly','Asia/Tokyo','{"keeps_wallets": true, "prize": "points"}',1769871600,0,'',0,0,0,1);
CREATE TABLE seats (
    round_id BIGINT NOT NULL,
    seat BIGINT NOT NULL,
    guild_id BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    net BIGINT NOT NULL,
    PRIMARY KEY (round_id, seat)
);
INSERT INTO "seats" VALUES(1,0,900000000000000000,700000000000000002,1000);
INSERT INTO "seats" VALUES(2,0,900000000000000000,700000000000000002,1000);
INSERT INTO "seats" VALUES(3,0,900000000000000000,700000000000000002,1000);
INSERT INTO "seats" VALUES(4,0,900000000000000000,700000000000000002,1000);
INSERT INTO "seats" VALUES(5,0,900000000000000000,700000000000000002,-1000);
INSERT INTO "seats" VALUES(6,0,900000000000000000,700000000000000002,-1000);
INSERT INTO "seats" VALUES(7,0,900000000000000000,700000000000000002,-1000);
INSERT INTO "seats" VALUES(8,0,900000000000000000,700000000000000002,-1000);
INSERT INTO "seats" VALUES(9,0,900000000000000000,700000000000000002,-1000);
INSERT INTO "seats" VALUES(10,0,900000000000000000,700000000000000002,-1000);
INSERT INTO "seats" VALUES(11,0,900000000000000000,700000000000000001,1000);
CREATE TABLE settings (
    guild_id BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    parent_id BIGINT NOT NULL,
    changes TEXT NOT NULL,
    PRIMARY KEY (guild_id, channel_id)
);
INSERT INTO "settings" VALUES(900000000000000000,0,0,'{"chip_name": "gem/gems", "time_zone": "Asia/Tokyo"}');
CREATE TABLE shoes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    commitment TEXT NOT NULL,
    ended_at BIGINT NOT NULL,
    proof TEXT NOT NULL
);
CREATE TABLE standings (
    guild_id BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    season BIGINT NOT NULL,
    board TEXT NOT NULL,
    score BIGINT NOT NULL, may_win BIGINT NOT NULL DEFAULT 1,
    PRIMARY KEY (guild_id, user_id, season, board)
);
CREATE TABLE stats (
    guild_id BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    first_round BIGINT NOT NULL,
    rounds BIGINT NOT NULL,
    hands BIGINT NOT NULL,
    wins BIGINT NOT NULL,
    pushes BIGINT NOT NULL,
    blackjacks BIGINT NOT NULL,
    streak BIGINT NOT NULL,
    best_streak BIGINT NOT NULL,
    worst_streak BIGINT NOT NULL,
    net BIGINT NOT NULL,
    best_win BIGINT NOT NULL,
    reviewed_to BIGINT NOT NULL,
    reviewed_rounds BIGINT NOT NULL DEFAULT 0,
    reviewed_net BIGINT NOT NULL DEFAULT 0,
    decisions BIGINT NOT NULL DEFAULT 0,
    best_decisions BIGINT NOT NULL DEFAULT 0,
    expected DOUBLE PRECISION NOT NULL DEFAULT 0,
    given_up DOUBLE PRECISION NOT NULL DEFAULT 0, week BIGINT NOT NULL DEFAULT 0, week_net BIGINT NOT NULL DEFAULT 0,
    PRIMARY KEY (guild_id, user_id)
);
INSERT INTO "stats" VALUES(900000000000000000,700000000000000002,1,10,10,4,0,0,-6,4,-6,-2000,1000,0,0,0,0,0,0.0,0.0,1766966400,-2000);
INSERT INTO "stats" VALUES(900000000000000000,700000000000000001,11,1,1,1,0,0,1,1,0,1000,1000,10,0,0,0,0,0.0,0.0,1766966400,1000);
CREATE TABLE table_members (
    guild_id BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    slot BIGINT NOT NULL,
    PRIMARY KEY (guild_id, user_id, channel_id, slot)
);
INSERT INTO "table_members" VALUES(900000000000000000,700000000000000002,700000000000000002,0);
INSERT INTO "table_members" VALUES(900000000000000000,700000000000000001,700000000000000001,0);
INSERT INTO "table_members" VALUES(900000000000000000,700000000000000001,800000000000000001,-11);
INSERT INTO "table_members" VALUES(900000000000000000,700000000000000002,800000000000000001,-11);
INSERT INTO "table_members" VALUES(900000000000000000,700000000000000001,800000000000000002,0);
INSERT INTO "table_members" VALUES(900000000000000000,700000000000000002,800000000000000002,0);
INSERT INTO "table_members" VALUES(900000000000000000,700000000000000003,800000000000000002,700000000000000003);
CREATE TABLE "tables" (
    channel_id BIGINT NOT NULL,
    slot BIGINT NOT NULL,
    guild_id BIGINT NOT NULL,
    status TEXT NOT NULL,
    message_id BIGINT,
    state TEXT NOT NULL,
    PRIMARY KEY (channel_id, slot)
);
INSERT INTO "tables" VALUES(700000000000000002,0,900000000000000000,'resting',NULL,'{"place":[900000000000000000,700000000000000002,0,0],"display":{"language":"en","message_number":10,"last_round":[[700000000000000002,"Bob",[17],20,-1000]]},"next_secret":"1ef4c134f0b0a290688f1d9ca1c03e4c27ce387008ed8c17a878911232216462","settings":{"chip_name":"gem/gems","time_zone":"Asia/Tokyo"},"timers":{"awake_since":1767268800.0,"ended_at":1767268800.0,"changed_at":1767268800.0},"version":30,"shoe":{"secret":"4e07408562bedb8b60ce05c1decfe3ad16b72230967de01f640b7e4729b49fce","salt":"","decks":6,"position":42},"number":10,"round_log":{"record":{"rules":{},"bets":[1000],"cards":["QD","TD","7C","KS"],"moves":[[0,"stand",0]]},"commitment":"80903da4e6bbdf96e8ff6fc3966b0cfd355c7e860bdd1caa8e4722d9230e40ac","unseen":[23,22,22,20,21,20,23,16,22,85]},"players":[{"user_id":700000000000000002,"name":"Bob","bet":1000,"balance":98000,"since":1767268800.0,"turn_since":1767268800.0,"asked_in":29,"ten":{"day":"2026-01-01","hands":[[1,"right",1],[2,"right",1],[3,"right",1],[4,"right",1],[5,"right",0],[6,"right",0],[7,"right",0],[8,"right",0],[9,"right",0],[10,"right",0]],"ranks":[1,1]},"language":"en"}]}');
INSERT INTO "tables" VALUES(700000000000000001,0,900000000000000000,'resting',NULL,'{"place":[900000000000000000,700000000000000001,0,0],"display":{"language":"en","message_number":1},"next_secret":"edece360254ae0269b4e90bd71fde783100a1b5094a358b2bbb80dd2de2ebde5","settings":{"chip_name":"gem/gems","time_zone":"Asia/Tokyo"},"timers":{"awake_since":1767268800.0,"ended_at":1767268800.0,"changed_at":1767268800.0},"version":3,"shoe":{"secret":"4a44dc15364204a80fe80e9039455cc1608281820fe2b24f1e5233ade6af1dd5","salt":"","decks":6,"position":107},"number":1,"round_log":{"record":{"rules":{},"bets":[1000],"cards":["KS","9C","QS","8D"],"moves":[[0,"stand",0]]},"commitment":"fcfc282496b4d1c0f46d166d828dd9ea3c5ce2e1245af10baa97f121ea5433b2","unseen":[19,16,14,16,20,20,12,17,14,61]},"players":[{"user_id":700000000000000001,"name":"Ann","bet":1000,"balance":101000,"since":1767268800.0,"turn_since":1767268800.0,"asked_in":2,"streak":1,"ten":{"day":"2026-01-01","hands":[[11,"right",1]]},"language":"en"}]}');
INSERT INTO "tables" VALUES(800000000000000001,-11,900000000000000000,'playing',NULL,'{"place":[900000000000000000,800000000000000001,0,0],"display":{"language":"en","message_number":1},"next_secret":"5485cb5d03981cc3bd989290a6be33ca392c013279a5c3c3fd10a1cae57e1460","settings":{"min_bet":1000,"max_bet":50000,"hints":false},"timers":{"deadline":1767268830.0,"awake_since":1767268800.0,"ended_at":1767268679.0,"changed_at":1767268800.0},"version":5,"slot":-11,"tournament":{"number":1,"table_number":1,"tables":1,"rounds":1,"stacks":[{"user_id":700000000000000001,"name":"Ann","chips":90000,"last_bet":10000,"has_bet":true,"language":"en"},{"user_id":700000000000000002,"name":"Bob","chips":90000,"last_bet":10000,"has_bet":true,"language":"en"}],"opened_in":1},"shoe":{"secret":"31489056e0916d59fe3add79e63f095af3ffb81604691f21cad442a85c7be617","salt":"","decks":6,"position":72},"number":1,"round_log":{"record":{"rules":{},"bets":[10000,10000],"cards":["JH","QC","JH","TD","6H","7C"],"moves":[],"at_once":true},"commitment":"47f0d52a3045f30e19a5b8a6f135633e8923f1d15f3aa3daf114933b4e12c9b6","unseen":[19,22,17,16,17,18,19,18,19,75]},"players":[{"user_id":700000000000000001,"name":"Ann","bet":10000,"balance":90000,"since":1767268800.0,"turn_since":1767268800.0,"asked_in":5,"language":"en"},{"user_id":700000000000000002,"name":"Bob","bet":10000,"balance":90000,"since":1767268800.0,"turn_since":1767268800.0,"asked_in":5,"language":"en"}]}');
INSERT INTO "tables" VALUES(800000000000000002,0,900000000000000000,'playing',NULL,'{"place":[900000000000000000,800000000000000002,0,0],"display":{"language":"en","message_number":1},"next_secret":"87929f2a0ee8183036adcdbe6186d74fcd22579a41e59cb1cd0c0fb9f2010224","settings":{"rules":{"penetration":0.0},"chip_name":"gem/gems","time_zone":"Asia/Tokyo"},"timers":{"deadline":1767268830.0,"awake_since":1767268800.0,"ended_at":1767268679.0,"changed_at":1767268800.0},"version":6,"shoe":{"secret":"fe545219144abfb405c64d3fed4f32dc348ece7afb0a814e646ef2f17e69bc7d","salt":"","decks":6},"number":1,"round_log":{"record":{"rules":{"penetration":0.0},"bets":[1000,1000],"cards":["JH","TC","TD","KS","6D","7D"],"moves":[[1,"stand",0]],"at_once":true},"commitment":"71650725b313355bf074c2b708036638486f2aa93ff21adc1338d107744a159c","unseen":[24,24,24,24,24,24,24,24,24,96]},"players":[{"user_id":700000000000000001,"name":"Ann","bet":1000,"balance":90000,"since":1767268800.0,"turn_since":1767268800.0,"asked_in":5,"language":"en"},{"user_id":700000000000000002,"name":"Bob","bet":1000,"balance":92000,"since":1767268800.0,"turn_since":1767268800.0,"asked_in":5,"language":"en"}]}');
INSERT INTO "tables" VALUES(800000000000000002,700000000000000003,900000000000000000,'playing',NULL,'{"place":[900000000000000000,800000000000000002,0,0],"display":{"language":"en","message_number":1},"next_secret":"41fc1c810f6bec117ca481d9d9d91ce4861ca29f1f0dc8b252f7b41674e0e43d","settings":{"rules":{"penetration":0.0},"chip_name":"gem/gems","time_zone":"Asia/Tokyo"},"timers":{"deadline":1767269100.0,"awake_since":1767268800.0,"ended_at":1767268679.0,"changed_at":1767268800.0},"version":2,"slot":700000000000000003,"shoe":{"secret":"63ecbfa3a1ad34a1fdd5e3dd3aeaec31456d1d676552c654d5ecf7dab0b2f4f8","salt":"","decks":6},"number":1,"round_log":{"record":{"rules":{"penetration":0.0},"bets":[10000],"cards":["QH","JC","JS","7H"],"moves":[]},"commitment":"f9e2b4aa64675d7532e34956d16f986e5d420683f01f2c593aa465e808317ca2","unseen":[24,24,24,24,24,24,24,24,24,96]},"players":[{"user_id":700000000000000003,"name":"Cat","bet":10000,"balance":240000,"since":1767268800.0,"turn_since":1767268800.0,"asked_in":2,"share":[100000,250000],"language":"en"}],"takes_typed_bets":true}');
CREATE TABLE tournament_shoes (
    guild_id BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    newer TEXT NOT NULL,
    older TEXT NOT NULL,
    PRIMARY KEY (guild_id, user_id, channel_id)
);
INSERT INTO "tournament_shoes" VALUES(900000000000000000,700000000000000001,800000000000000001,'47f0d52a3045f30e19a5b8a6f135633e8923f1d15f3aa3daf114933b4e12c9b6','');
INSERT INTO "tournament_shoes" VALUES(900000000000000000,700000000000000002,800000000000000001,'47f0d52a3045f30e19a5b8a6f135633e8923f1d15f3aa3daf114933b4e12c9b6','');
CREATE TABLE tournaments (
    guild_id BIGINT NOT NULL,
    number BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    parent_id BIGINT NOT NULL,
    category_id BIGINT NOT NULL,
    language TEXT NOT NULL,
    fee BIGINT NOT NULL,
    added BIGINT NOT NULL,
    rounds BIGINT NOT NULL,
    starts_at BIGINT NOT NULL,
    status TEXT NOT NULL,
    round BIGINT NOT NULL,
    cancelled_for TEXT NOT NULL,
    needs_showing BIGINT NOT NULL,
    message_id BIGINT, is_challenge BIGINT NOT NULL DEFAULT 0, required_role BIGINT NOT NULL DEFAULT 0, mentioned_role BIGINT NOT NULL DEFAULT 0, event_id BIGINT NOT NULL DEFAULT 0, waits_for BIGINT NOT NULL DEFAULT 0,
    PRIMARY KEY (guild_id, number)
);
INSERT INTO "tournaments" VALUES(900000000000000000,1,800000000000000001,0,0,'en',10000,0,1,1767268800,'playing',1,'',4,NULL,0,0,0,0,0);
CREATE TABLE transfers (
    guild_id BIGINT NOT NULL,
    key TEXT NOT NULL,
    user_id BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    language TEXT NOT NULL,
    direction TEXT NOT NULL,
    cash BIGINT NOT NULL CHECK (cash > 0),
    rate BIGINT NOT NULL CHECK (rate > 0),
    at BIGINT NOT NULL,
    state TEXT NOT NULL,
    step BIGINT NOT NULL, missing BIGINT NOT NULL DEFAULT 0,
    PRIMARY KEY (guild_id, key)
);
INSERT INTO "transfers" VALUES(900000000000000000,'request-33',700000000000000003,800000000000000001,'en','in',100,1000,1767268800,'done',1,0);
CREATE TABLE wallets (
    guild_id BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    name TEXT NOT NULL DEFAULT '',
    balance BIGINT NOT NULL DEFAULT 0 CHECK (balance >= 0),
    held BIGINT NOT NULL DEFAULT 0 CHECK (held >= 0),
    last_bet BIGINT NOT NULL DEFAULT 0,
    daily_streak BIGINT NOT NULL DEFAULT 0,
    next_daily_at BIGINT NOT NULL DEFAULT 0,
    next_top_up_at BIGINT NOT NULL DEFAULT 0,
    not_for_gifts BIGINT NOT NULL DEFAULT 0,
    has_given BIGINT NOT NULL DEFAULT 0,
    barred BIGINT NOT NULL DEFAULT 0,
    break_until BIGINT NOT NULL DEFAULT 0, bar_ends BIGINT NOT NULL DEFAULT 0, departed BIGINT NOT NULL DEFAULT 0, ranked_season BIGINT NOT NULL DEFAULT 1, last_gift_at BIGINT NOT NULL DEFAULT 0, given_that_day BIGINT NOT NULL DEFAULT 0, wants_coach BIGINT NOT NULL DEFAULT 0, in_fees BIGINT NOT NULL DEFAULT 0, bought BIGINT NOT NULL DEFAULT 0 CHECK (bought >= 0), held_bought BIGINT NOT NULL DEFAULT 0 CHECK (held_bought >= 0), last_daily_at BIGINT NOT NULL DEFAULT 0, next_ten_at BIGINT NOT NULL DEFAULT 0, ten_hands_left BIGINT NOT NULL DEFAULT 0, crown_until BIGINT NOT NULL DEFAULT 0, tournament_season BIGINT NOT NULL DEFAULT 0,
    PRIMARY KEY (guild_id, user_id)
);
INSERT INTO "wallets" VALUES(900000000000000000,700000000000000002,'Bob',92000,1000,1000,0,0,0,0,1,0,0,0,0,1,0,0,0,10000,0,0,0,1767279600,0,0,0);
INSERT INTO "wallets" VALUES(900000000000000000,700000000000000001,'Ann',90000,1000,1000,0,0,0,0,1,0,0,0,0,1,0,0,0,10000,0,0,0,1767279600,9,0,0);
INSERT INTO "wallets" VALUES(900000000000000000,700000000000000003,'Cat',240000,10000,10000,1,1767279600,0,0,0,0,0,0,0,1,0,0,0,0,96000,4000,1767268800,0,0,0,0);
CREATE INDEX ledger_by_member ON ledger (guild_id, user_id, id);
CREATE INDEX rounds_by_guild ON rounds (guild_id, id);
CREATE INDEX seats_by_member ON seats (guild_id, user_id, round_id);
CREATE INDEX shoes_by_guild ON shoes (guild_id, id);
CREATE INDEX shoes_by_channel ON shoes (channel_id, id);
CREATE INDEX stats_by_net ON stats (guild_id, net, user_id);
CREATE INDEX stats_by_best_win ON stats (guild_id, best_win, user_id);
CREATE INDEX standings_by_score ON standings (guild_id, season, board, score, user_id);
CREATE INDEX admin_acts_by_guild ON admin_acts (guild_id, id);
CREATE INDEX announcements_by_guild ON announcements (guild_id, id);
CREATE INDEX wallets_barred ON wallets (guild_id, barred, bar_ends, user_id) WHERE barred = 1;
CREATE INDEX wallets_departed ON wallets (guild_id, departed, user_id) WHERE departed = 1;
CREATE INDEX stats_by_week ON stats (guild_id, week, week_net, user_id);
CREATE INDEX ledger_gifts ON ledger (guild_id, key) WHERE account = 'gifts';
CREATE INDEX role_grants_by_member ON role_grants (guild_id, user_id, role_id);
CREATE INDEX role_grants_by_due_at ON role_grants (due_at);
CREATE INDEX tables_by_guild ON tables (guild_id);
CREATE INDEX entrants_by_member ON entrants (guild_id, user_id);
CREATE INDEX transfers_by_member ON transfers (guild_id, user_id, at);
CREATE INDEX transfers_by_state ON transfers (state, guild_id);
CREATE INDEX wallets_by_chips ON wallets
    (guild_id, ranked_season, (balance + held + in_fees), user_id, departed, barred, bar_ends);
CREATE INDEX phrases_by_member ON phrases (guild_id, user_id);
CREATE INDEX schedule_by_guild ON schedule (guild_id, id);
CREATE INDEX daily_tens_to_judge ON daily_tens (guild_id, day, user_id) WHERE awaits_solver = 1;
CREATE INDEX point_scores_by_score ON point_scores (guild_id, board, period, score, user_id);
CREATE INDEX standings_that_may_win ON standings (guild_id, season, board, may_win, score, user_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('schedule',2);
INSERT INTO "sqlite_sequence" VALUES('admin_acts',6);
INSERT INTO "sqlite_sequence" VALUES('announcements',2);
INSERT INTO "sqlite_sequence" VALUES('ledger',33);
INSERT INTO "sqlite_sequence" VALUES('rounds',11);
COMMIT;
