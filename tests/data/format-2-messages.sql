-- A database as format 2 stored it. Never change it: every later release must open it.
BEGIN TRANSACTION;
CREATE TABLE admin_acts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id BIGINT NOT NULL,
    key TEXT NOT NULL,
    admin_id BIGINT NOT NULL,
    admin_name TEXT NOT NULL,
    act TEXT NOT NULL,
    member_id BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    amount BIGINT NOT NULL,
    note TEXT NOT NULL,
    at BIGINT NOT NULL,
    UNIQUE (guild_id, key)
);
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
CREATE TABLE blackjack_meta (key TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "blackjack_meta" VALUES('version','2');
INSERT INTO "blackjack_meta" VALUES('hash_key','aee02b1c81f2b810cab92bff0474ff05ce0bd9a23b1225f088326510f4aa8883');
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
    prize_from_fees BIGINT NOT NULL,
    PRIMARY KEY (guild_id, tournament, position)
);
CREATE TABLE guilds (
    guild_id BIGINT PRIMARY KEY,
    season BIGINT NOT NULL DEFAULT 1,
    removed_at BIGINT
);
INSERT INTO "guilds" VALUES(302291877888000000,1,NULL);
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
CREATE TABLE last_phrases (
    guild_id BIGINT NOT NULL,
    commitment TEXT NOT NULL,
    user_id BIGINT NOT NULL,
    number BIGINT NOT NULL,
    at BIGINT NOT NULL,
    PRIMARY KEY (guild_id, commitment)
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
    note TEXT NOT NULL,
    CHECK (wallet + held + other = 0),
    UNIQUE (guild_id, user_id, key)
);
INSERT INTO "ledger" VALUES(1,302291877888000000,700000000000000001,'start','start',100000,0,'mint',-100000,1767268800,'');
INSERT INTO "ledger" VALUES(2,302291877888000000,700000000000000001,'1587316449041449035','bet',-1000,1000,'',0,1767268800,'');
INSERT INTO "ledger" VALUES(3,302291877888000000,700000000000000002,'start','start',100000,0,'mint',-100000,1767268800,'');
INSERT INTO "ledger" VALUES(4,302291877888000000,700000000000000002,'1587316449532182605','bet',-1000,1000,'',0,1767268800,'');
INSERT INTO "ledger" VALUES(5,302291877888000000,700000000000000003,'start','start',100000,0,'mint',-100000,1767268800,'');
INSERT INTO "ledger" VALUES(6,302291877888000000,700000000000000003,'1587316449582514255','bet',-2000,2000,'',0,1767268800,'');
INSERT INTO "ledger" VALUES(7,302291877888000000,700000000000000003,'1587316449708343379','bet',-2000,2000,'',0,1767268800,'');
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
CREATE TABLE pruned_seats (
    guild_id BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    net BIGINT NOT NULL,
    PRIMARY KEY (guild_id, user_id)
);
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
);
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
CREATE TABLE season_plans (
    guild_id BIGINT PRIMARY KEY,
    season BIGINT NOT NULL,
    ends_at BIGINT NOT NULL,
    keeps_wallets BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    language TEXT NOT NULL
);
CREATE TABLE seats (
    round_id BIGINT NOT NULL,
    seat BIGINT NOT NULL,
    guild_id BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    net BIGINT NOT NULL,
    chips_after BIGINT NOT NULL,
    PRIMARY KEY (round_id, seat)
);
CREATE TABLE settings (
    guild_id BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    parent_id BIGINT NOT NULL,
    changes TEXT NOT NULL,
    PRIMARY KEY (guild_id, channel_id)
);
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
    score BIGINT NOT NULL,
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
CREATE TABLE table_members (
    guild_id BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    owner BIGINT NOT NULL,
    PRIMARY KEY (guild_id, user_id, channel_id, owner)
);
INSERT INTO "table_members" VALUES(302291877888000000,700000000000000001,800000000000000010,700000000000000001);
INSERT INTO "table_members" VALUES(302291877888000000,700000000000000002,800000000000000020,0);
INSERT INTO "table_members" VALUES(302291877888000000,700000000000000003,800000000000000020,0);
INSERT INTO "table_members" VALUES(302291877888000000,700000000000000003,800000000000000030,0);
CREATE TABLE "tables" (
    channel_id BIGINT NOT NULL,
    owner BIGINT NOT NULL,
    guild_id BIGINT NOT NULL,
    status TEXT NOT NULL,
    message_id BIGINT,
    state TEXT NOT NULL,
    PRIMARY KEY (channel_id, owner)
);
INSERT INTO "tables" VALUES(800000000000000010,700000000000000001,302291877888000000,'playing',1587316449498628172,'{"place":[302291877888000000,800000000000000010,0,0],"first_language":"en","next_secret":"100377bd334c2ff9698981ff5c66265856266134b1854a061a31838a0cc54d06","version":2,"owner":700000000000000001,"shoe":{"secret":"4e07408562bedb8b60ce05c1decfe3ad16b72230967de01f640b7e4729b49fce","salt":"","decks":6,"position":41},"number":1,"story":{"record":{"rules":{},"bets":[1000],"cards":["KS","JC","TH","7D"],"moves":[]},"commitment":"80903da4e6bbdf96e8ff6fc3966b0cfd355c7e860bdd1caa8e4722d9230e40ac","unseen":[23,22,22,20,21,20,22,16,22,83]},"players":[{"user_id":700000000000000001,"name":"Ann","bet":1000,"balance":99000,"since":1767268800.0,"turn_since":1767268800.0,"asked_in":2}],"ended_at":1767268679.0,"takes_typed_bets":true,"deadline":1767269100.0,"awake_since":1767268800.0,"message_number":1}');
INSERT INTO "tables" VALUES(800000000000000020,0,302291877888000000,'playing',1587316449569931342,'{"place":[302291877888000000,800000000000000020,0,0],"first_language":"en","next_secret":"2cf4bebfc3ea767c30e474e0113565747393530579022f4eeb4c775a7c42cb85","version":3,"shoe":{"secret":"4e07408562bedb8b60ce05c1decfe3ad16b72230967de01f640b7e4729b49fce","salt":"","decks":6,"position":41},"number":1,"story":{"record":{"rules":{},"bets":[1000],"cards":["KS","JC","TH","7D"],"moves":[]},"commitment":"80903da4e6bbdf96e8ff6fc3966b0cfd355c7e860bdd1caa8e4722d9230e40ac","unseen":[23,22,22,20,21,20,22,16,22,83]},"players":[{"user_id":700000000000000002,"name":"Bob","bet":1000,"balance":99000,"since":1767268800.0,"turn_since":1767268800.0,"asked_in":2}],"ended_at":1767268679.0,"bets":[{"user_id":700000000000000003,"name":"Cat","bet":2000,"since":1767268800.0}],"deadline":1767268830.0,"hurried_since":1767268800.0,"awake_since":1767268800.0,"message_number":1}');
INSERT INTO "tables" VALUES(800000000000000030,0,302291877888000000,'betting',1587316449695760466,'{"place":[302291877888000000,800000000000000030,0,0],"first_language":"en","next_secret":"7475a7da5af0255921dea0a3cc6caa4b18277f550babdfed28d2e14b8e29251c","version":3,"shoe":{"secret":"4e07408562bedb8b60ce05c1decfe3ad16b72230967de01f640b7e4729b49fce","salt":"","decks":6,"position":41},"ended_at":1767268679.0,"bets":[{"user_id":700000000000000003,"name":"Cat","bet":2000,"since":1767268800.0}],"invited":true,"deadline":1767268815.0,"hurried_since":1767268800.0,"awake_since":1767268800.0,"message_number":1}');
CREATE TABLE tournament_shoes (
    guild_id BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    newer TEXT NOT NULL,
    older TEXT NOT NULL,
    PRIMARY KEY (guild_id, user_id, channel_id)
);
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
    message_id BIGINT,
    PRIMARY KEY (guild_id, number)
);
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
    break_until BIGINT NOT NULL DEFAULT 0, bar_ends BIGINT NOT NULL DEFAULT 0, departed BIGINT NOT NULL DEFAULT 0, ranked_season BIGINT NOT NULL DEFAULT 1, last_gift_at BIGINT NOT NULL DEFAULT 0, given_that_day BIGINT NOT NULL DEFAULT 0,
    PRIMARY KEY (guild_id, user_id)
);
INSERT INTO "wallets" VALUES(302291877888000000,700000000000000001,'Ann',99000,1000,1000,0,0,0,0,0,0,0,0,0,1,0,0);
INSERT INTO "wallets" VALUES(302291877888000000,700000000000000002,'Bob',99000,1000,1000,0,0,0,0,0,0,0,0,0,1,0,0);
INSERT INTO "wallets" VALUES(302291877888000000,700000000000000003,'Cat',96000,4000,2000,0,0,0,0,0,0,0,0,0,1,0,0);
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
CREATE INDEX wallets_by_chips
    ON wallets (guild_id, ranked_season, (balance + held), user_id, departed, barred, bar_ends);
CREATE INDEX wallets_barred ON wallets (guild_id, barred, bar_ends, user_id) WHERE barred = 1;
CREATE INDEX wallets_departed ON wallets (guild_id, departed, user_id) WHERE departed = 1;
CREATE INDEX stats_by_week ON stats (guild_id, week, week_net, user_id);
CREATE INDEX ledger_gifts ON ledger (guild_id, key) WHERE account = 'gifts';
CREATE INDEX role_grants_by_member ON role_grants (guild_id, user_id, role_id);
CREATE INDEX role_grants_by_due_at ON role_grants (due_at);
CREATE INDEX tables_by_guild ON tables (guild_id);
CREATE INDEX entrants_by_member ON entrants (guild_id, user_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('ledger',7);
COMMIT;
