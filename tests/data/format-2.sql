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
INSERT INTO "admin_acts" VALUES(1,900000000000000000,'request-1',700000000000000009,'Boss','settings',0,0,0,'{"chip_name": "gems"}',1767268800);
INSERT INTO "admin_acts" VALUES(2,900000000000000000,'request-2',700000000000000009,'Boss','role_shop',0,11,30000,'{"days": 7}',1767268800);
INSERT INTO "admin_acts" VALUES(3,900000000000000000,'request-5',700000000000000009,'Boss','season_boards_date',0,0,1767873600,'',1767268800);
INSERT INTO "admin_acts" VALUES(4,900000000000000000,'request-14',700000000000000009,'Boss','tournament',0,800000000000000001,10000,'',1767268800);
INSERT INTO "admin_acts" VALUES(5,900000000000000000,'request-17',700000000000000009,'Boss','tournament_start',0,0,1,'',1767268800);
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
INSERT INTO "blackjack_meta" VALUES('hash_key','29b7a63c48f0e6e2259f6da3befcf4ca2cb6014753634bb1551c15d24899bdcc');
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
INSERT INTO "entrants" VALUES(900000000000000000,1,1,700000000000000001,'Ann',1767268800,100000,0,0,0);
INSERT INTO "entrants" VALUES(900000000000000000,1,2,700000000000000002,'Bob',1767268800,100000,0,0,0);
CREATE TABLE guilds (
    guild_id BIGINT PRIMARY KEY,
    season BIGINT NOT NULL DEFAULT 1,
    removed_at BIGINT
);
INSERT INTO "guilds" VALUES(900000000000000000,1,NULL);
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
INSERT INTO "ledger" VALUES(1,900000000000000000,700000000000000001,'start','start',100000,0,'mint',-100000,1767268800,'');
INSERT INTO "ledger" VALUES(2,900000000000000000,700000000000000001,'request-3','purchase',-30000,0,'shop',30000,1767268800,'');
INSERT INTO "ledger" VALUES(3,900000000000000000,700000000000000001,'request-7','bet',-1000,1000,'',0,1767268800,'');
INSERT INTO "ledger" VALUES(4,900000000000000000,700000000000000002,'start','start',100000,0,'mint',-100000,1767268800,'');
INSERT INTO "ledger" VALUES(5,900000000000000000,700000000000000002,'request-8','bet',-1000,1000,'',0,1767268800,'');
INSERT INTO "ledger" VALUES(6,900000000000000000,700000000000000003,'start','start',100000,0,'mint',-100000,1767268800,'');
INSERT INTO "ledger" VALUES(7,900000000000000000,700000000000000003,'request-12','bet',-1000,1000,'',0,1767268800,'');
INSERT INTO "ledger" VALUES(8,900000000000000000,700000000000000003,'15613041c817c53f:1:end','settle',2500,-1000,'house',-1500,1767268800,'');
INSERT INTO "ledger" VALUES(9,900000000000000000,700000000000000003,'request-13','bet',-2000,2000,'',0,1767268800,'');
INSERT INTO "ledger" VALUES(10,900000000000000000,700000000000000001,'request-15','entry_fee',-10000,0,'pool',10000,1767268800,'');
INSERT INTO "ledger" VALUES(11,900000000000000000,700000000000000002,'request-16','entry_fee',-10000,0,'pool',10000,1767268800,'');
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
INSERT INTO "role_grants" VALUES(1,900000000000000000,700000000000000001,11,'shop',30000,7,0,'held',1767268800,1767873600,1767873600,0,0);
CREATE TABLE role_offers (
    guild_id BIGINT NOT NULL,
    role_id BIGINT NOT NULL,
    purpose TEXT NOT NULL,
    price BIGINT NOT NULL,
    days BIGINT NOT NULL,
    below_role BIGINT NOT NULL,
    PRIMARY KEY (guild_id, role_id)
);
INSERT INTO "role_offers" VALUES(900000000000000000,11,'shop',30000,7,0);
CREATE TABLE rounds (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    settled_at BIGINT NOT NULL,
    story TEXT NOT NULL
);
INSERT INTO "rounds" VALUES(1,900000000000000000,800000000000000002,1767268800,'{"record":{"rules":{},"bets":[1000],"cards":["AD","9D","TS","4C"],"moves":[]},"commitment":"0c08173828583fc6ecd6ecdbcca7b6939c49c242ad5107e39deb7b0a5996b903","unseen":[23,23,20,23,23,20,23,23,23,88]}');
CREATE TABLE season_plans (
    guild_id BIGINT PRIMARY KEY,
    season BIGINT NOT NULL,
    ends_at BIGINT NOT NULL,
    keeps_wallets BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    language TEXT NOT NULL
);
INSERT INTO "season_plans" VALUES(900000000000000000,1,1767873600,1,800000000000000001,'en');
CREATE TABLE seats (
    round_id BIGINT NOT NULL,
    seat BIGINT NOT NULL,
    guild_id BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    net BIGINT NOT NULL,
    chips_after BIGINT NOT NULL,
    PRIMARY KEY (round_id, seat)
);
INSERT INTO "seats" VALUES(1,0,900000000000000000,700000000000000003,1500,101500);
CREATE TABLE settings (
    guild_id BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    parent_id BIGINT NOT NULL,
    changes TEXT NOT NULL,
    PRIMARY KEY (guild_id, channel_id)
);
INSERT INTO "settings" VALUES(900000000000000000,0,0,'{"chip_name": "gems"}');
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
INSERT INTO "stats" VALUES(900000000000000000,700000000000000003,1,1,1,1,0,1,1,1,0,1500,1500,0,0,0,0,0,0.0,0.0,1766966400,1500);
CREATE TABLE table_members (
    guild_id BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    owner BIGINT NOT NULL,
    PRIMARY KEY (guild_id, user_id, channel_id, owner)
);
INSERT INTO "table_members" VALUES(900000000000000000,700000000000000001,800000000000000002,0);
INSERT INTO "table_members" VALUES(900000000000000000,700000000000000002,800000000000000002,0);
INSERT INTO "table_members" VALUES(900000000000000000,700000000000000003,800000000000000002,700000000000000003);
INSERT INTO "table_members" VALUES(900000000000000000,700000000000000001,800000000000000001,-11);
INSERT INTO "table_members" VALUES(900000000000000000,700000000000000002,800000000000000001,-11);
CREATE TABLE "tables" (
    channel_id BIGINT NOT NULL,
    owner BIGINT NOT NULL,
    guild_id BIGINT NOT NULL,
    status TEXT NOT NULL,
    message_id BIGINT,
    state TEXT NOT NULL,
    PRIMARY KEY (channel_id, owner)
);
INSERT INTO "tables" VALUES(800000000000000002,0,900000000000000000,'playing',NULL,'{"place":[900000000000000000,800000000000000002,0,0],"first_language":"en","next_secret":"87929f2a0ee8183036adcdbe6186d74fcd22579a41e59cb1cd0c0fb9f2010224","settings":{"chip_name":"gems"},"version":6,"shoe":{"secret":"aea92132c4cbeb263e6ac2bf6c183b5d81737f179f21efdc5863739672f0f470","salt":"","decks":6,"position":157},"number":1,"story":{"record":{"rules":{},"bets":[1000,1000],"cards":["QC","TD","QS","QD","QH","7D"],"moves":[[1,"stand",0]],"at_once":true},"commitment":"caf084aa00381157a6f54bcc75aa35b9ddda5eb99ae11f09afdb1fd5c2d4dc0e","unseen":[9,13,11,16,13,11,11,13,9,49]},"players":[{"user_id":700000000000000001,"name":"Ann","bet":1000,"balance":69000,"since":1767268800.0,"turn_since":1767268800.0,"asked_in":5},{"user_id":700000000000000002,"name":"Bob","bet":1000,"balance":99000,"since":1767268800.0,"turn_since":1767268800.0,"asked_in":5}],"ended_at":1767268679.0,"deadline":1767268830.0,"awake_since":1767268800.0,"message_number":2}');
INSERT INTO "tables" VALUES(800000000000000002,700000000000000003,900000000000000000,'playing',NULL,'{"place":[900000000000000000,800000000000000002,0,0],"first_language":"en","next_secret":"41fc1c810f6bec117ca481d9d9d91ce4861ca29f1f0dc8b252f7b41674e0e43d","settings":{"chip_name":"gems"},"version":4,"owner":700000000000000003,"shoe":{"secret":"4e07408562bedb8b60ce05c1decfe3ad16b72230967de01f640b7e4729b49fce","salt":"","decks":6,"position":41},"number":2,"story":{"record":{"rules":{},"bets":[2000],"cards":["KS","JC","TH","7D"],"moves":[]},"commitment":"80903da4e6bbdf96e8ff6fc3966b0cfd355c7e860bdd1caa8e4722d9230e40ac","unseen":[23,22,22,20,21,20,22,16,22,83]},"players":[{"user_id":700000000000000003,"name":"Cat","bet":2000,"balance":99500,"since":1767268800.0,"turn_since":1767268800.0,"asked_in":4}],"ended_at":1767268800.0,"last_hand":[[0],13,1500],"takes_typed_bets":true,"deadline":1767269100.0,"awake_since":1767268800.0,"message_number":2}');
INSERT INTO "tables" VALUES(800000000000000001,-11,900000000000000000,'betting',NULL,'{"place":[900000000000000000,800000000000000001,0,0],"first_language":"en","next_secret":"5485cb5d03981cc3bd989290a6be33ca392c013279a5c3c3fd10a1cae57e1460","settings":{"min_bet":1000,"max_bet":50000,"hints":false},"version":3,"owner":-11,"tournament":{"number":1,"table_number":1,"tables":1,"rounds":1,"stacks":[{"user_id":700000000000000001,"name":"Ann","chips":100000,"sealed_bet":5000,"sealed_at":1767268800.0},{"user_id":700000000000000002,"name":"Bob","chips":100000}]},"shoe":{"secret":"31489056e0916d59fe3add79e63f095af3ffb81604691f21cad442a85c7be617","salt":"","decks":6,"position":72},"ended_at":1767268679.0,"deadline":1767268815.0,"awake_since":1767268800.0,"message_number":1}');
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
INSERT INTO "tournaments" VALUES(900000000000000000,1,800000000000000001,0,0,'en',10000,0,1,1767268800,'playing',1,'',0,NULL);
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
INSERT INTO "wallets" VALUES(900000000000000000,700000000000000001,'Ann',59000,1000,1000,0,0,0,0,1,0,0,0,0,1,0,0);
INSERT INTO "wallets" VALUES(900000000000000000,700000000000000002,'Bob',89000,1000,1000,0,0,0,0,1,0,0,0,0,1,0,0);
INSERT INTO "wallets" VALUES(900000000000000000,700000000000000003,'Cat',99500,2000,2000,0,0,0,0,0,0,0,0,0,1,0,0);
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
INSERT INTO "sqlite_sequence" VALUES('admin_acts',5);
INSERT INTO "sqlite_sequence" VALUES('ledger',11);
INSERT INTO "sqlite_sequence" VALUES('role_grants',1);
INSERT INTO "sqlite_sequence" VALUES('rounds',1);
COMMIT;
