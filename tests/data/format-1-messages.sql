-- A database as format 1 stored it. Never change it: every later release must open it.
BEGIN TRANSACTION;
CREATE TABLE admin_acts (
    id INTEGER PRIMARY KEY,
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
CREATE TABLE blackjack_meta (key TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "blackjack_meta" VALUES('version','1');
INSERT INTO "blackjack_meta" VALUES('hash_key','c5d9c897d18227c10abe1832284a6f8af96fb72ba738f038fecb44cee6e2bd8f');
CREATE TABLE drills (
    guild_id BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    question TEXT NOT NULL,
    owed BIGINT NOT NULL,
    PRIMARY KEY (guild_id, user_id, question)
);
CREATE TABLE guilds (
    guild_id BIGINT PRIMARY KEY,
    season BIGINT NOT NULL DEFAULT 1,
    removed_at BIGINT
);
INSERT INTO "guilds" VALUES(302291877888000000,1,NULL);
CREATE TABLE ledger (
    id INTEGER PRIMARY KEY,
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
INSERT INTO "ledger" VALUES(2,302291877888000000,700000000000000001,'request-2','bet',-1000,1000,'',0,1767268800,'');
INSERT INTO "ledger" VALUES(3,302291877888000000,700000000000000002,'start','start',100000,0,'mint',-100000,1767268800,'');
INSERT INTO "ledger" VALUES(4,302291877888000000,700000000000000002,'request-3','bet',-1000,1000,'',0,1767268800,'');
INSERT INTO "ledger" VALUES(5,302291877888000000,700000000000000001,'request-6','bet',-1000,1000,'',0,1767268800,'');
INSERT INTO "ledger" VALUES(6,302291877888000000,700000000000000002,'request-7','bet',-1000,1000,'',0,1767268800,'');
INSERT INTO "ledger" VALUES(7,302291877888000000,700000000000000003,'start','start',100000,0,'mint',-100000,1767268800,'');
INSERT INTO "ledger" VALUES(8,302291877888000000,700000000000000003,'request-9','bet',-2500,2500,'',0,1767268800,'');
INSERT INTO "ledger" VALUES(9,302291877888000000,700000000000000003,'800000000000000012:1:end','settle',5000,-2500,'house',-2500,1767268800,'');
INSERT INTO "ledger" VALUES(10,302291877888000000,700000000000000003,'request-12','bet',-500,500,'',0,1767268800,'');
CREATE TABLE marks (
    guild_id BIGINT NOT NULL,
    subject TEXT NOT NULL,
    kind TEXT NOT NULL,
    until BIGINT NOT NULL,
    PRIMARY KEY (guild_id, subject, kind)
);
CREATE TABLE owners (
    id INTEGER PRIMARY KEY,
    shard_count BIGINT NOT NULL,
    shard_ids TEXT NOT NULL
);
CREATE TABLE rounds (
    id INTEGER PRIMARY KEY,
    guild_id BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    settled_at BIGINT NOT NULL,
    story TEXT NOT NULL
);
INSERT INTO "rounds" VALUES(1,302291877888000000,800000000000000012,1767268800,'{"record":{"rules":{},"bets":[2500],"cards":["KS","JC","TH","7D"],"moves":[[0,"stand",0]]},"commitment":"80903da4e6bbdf96e8ff6fc3966b0cfd355c7e860bdd1caa8e4722d9230e40ac","unseen":[23,22,22,20,21,20,22,16,22,83]}');
CREATE TABLE seats (
    round_id BIGINT NOT NULL,
    seat BIGINT NOT NULL,
    guild_id BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    net BIGINT NOT NULL,
    chips_after BIGINT NOT NULL,
    PRIMARY KEY (round_id, seat)
);
INSERT INTO "seats" VALUES(1,0,302291877888000000,700000000000000003,2500,102500);
CREATE TABLE settings (
    guild_id BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    parent_id BIGINT NOT NULL,
    changes TEXT NOT NULL,
    PRIMARY KEY (guild_id, channel_id)
);
CREATE TABLE shoes (
    id INTEGER PRIMARY KEY,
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
    given_up DOUBLE PRECISION NOT NULL DEFAULT 0,
    PRIMARY KEY (guild_id, user_id)
);
INSERT INTO "stats" VALUES(302291877888000000,700000000000000003,1,1,1,1,0,0,1,1,0,2500,2500,0,0,0,0,0,0.0,0.0);
CREATE TABLE tables (
    channel_id BIGINT PRIMARY KEY,
    guild_id BIGINT NOT NULL,
    status TEXT NOT NULL,
    message_id BIGINT,
    state TEXT NOT NULL
);
INSERT INTO "tables" VALUES(800000000000000010,302291877888000000,'playing',900000000000000010,'{"place":[302291877888000000,800000000000000010,0],"first_language":"en","next_secret":"f8e71150efc64cbd78c127a11a2ab539a0d1b0aee1ea4e00ae28ae59e07b21f6","version":5,"shoe":{"secret":"aea92132c4cbeb263e6ac2bf6c183b5d81737f179f21efdc5863739672f0f470","salt":"","decks":6,"position":157},"number":1,"story":{"record":{"rules":{},"bets":[1000,1000],"cards":["QC","TD","QS","QD","QH","7D"],"moves":[]},"commitment":"caf084aa00381157a6f54bcc75aa35b9ddda5eb99ae11f09afdb1fd5c2d4dc0e","unseen":[9,13,11,16,13,11,11,13,9,49]},"players":[{"user_id":700000000000000001,"name":"Ann","bet":1000,"balance":99000},{"user_id":700000000000000002,"name":"Bob","bet":1000}],"ended_at":1767268679.0,"deadline":1767268830.0,"awake_since":1767268800.0}');
INSERT INTO "tables" VALUES(800000000000000011,302291877888000000,'playing',900000000000000011,'{"place":[302291877888000000,800000000000000011,0],"first_language":"en","next_secret":"7e2e89fac5c84022f49851878cf7c98772140520ca296c1c9c9eeee24a709371","version":5,"shoe":{"secret":"1e472b39b105d349bcd069c4a711b44a2fffb8e274714bb07ecfff69a9a7f67b","salt":"","decks":6,"position":114},"number":1,"story":{"record":{"rules":{},"bets":[1000,1000],"cards":["TH","AH","AC","9H","TC","7H"],"moves":[]},"commitment":"6a48e4bcb2085d8d360b90a9e6efcb55bcc1696b82a5b7c97536bac4bb037ba7","unseen":[15,15,16,20,11,13,17,19,13,59]},"players":[{"user_id":700000000000000001,"name":"Ann","bet":1000,"balance":98000},{"user_id":700000000000000002,"name":"Bob","bet":1000,"balance":98000}],"ended_at":1767268679.0,"deadline":1767268830.0,"awake_since":1767268800.0}');
INSERT INTO "tables" VALUES(800000000000000012,302291877888000000,'resting',900000000000000012,'{"place":[302291877888000000,800000000000000012,0],"first_language":"en","next_secret":"2c72929f98c58727d43a92c596fddaed4b273b8bcc8b2a099c11f126c7899fda","version":3,"shoe":{"secret":"4e07408562bedb8b60ce05c1decfe3ad16b72230967de01f640b7e4729b49fce","salt":"","decks":6,"position":45},"number":1,"story":{"record":{"rules":{},"bets":[2500],"cards":["KS","JC","TH","7D"],"moves":[[0,"stand",0]]},"commitment":"80903da4e6bbdf96e8ff6fc3966b0cfd355c7e860bdd1caa8e4722d9230e40ac","unseen":[23,22,22,20,21,20,22,16,22,83]},"players":[{"user_id":700000000000000003,"name":"Cat","bet":2500,"balance":102500}],"ended_at":1767268800.0,"awake_since":1767268800.0}');
INSERT INTO "tables" VALUES(800000000000000013,302291877888000000,'betting',900000000000000013,'{"place":[302291877888000000,800000000000000013,0],"first_language":"en","next_secret":"4ca37edf6ef67b73f77769eb1be25b01da2f3445b6e4f2b81651685c62f8b3c0","version":3,"shoe":{"secret":"4e07408562bedb8b60ce05c1decfe3ad16b72230967de01f640b7e4729b49fce","salt":"","decks":6,"position":41},"ended_at":1767268679.0,"bets":[{"user_id":700000000000000003,"name":"Cat","bet":500}],"invited":true,"deadline":1767268815.0,"awake_since":1767268800.0}');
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
    break_until BIGINT NOT NULL DEFAULT 0,
    PRIMARY KEY (guild_id, user_id)
);
INSERT INTO "wallets" VALUES(302291877888000000,700000000000000001,'Ann',98000,2000,1000,0,0,0,0,0,0,0);
INSERT INTO "wallets" VALUES(302291877888000000,700000000000000002,'Bob',98000,2000,1000,0,0,0,0,0,0,0);
INSERT INTO "wallets" VALUES(302291877888000000,700000000000000003,'Cat',102000,500,500,0,0,0,0,0,0,0);
CREATE INDEX wallets_by_chips ON wallets (guild_id, (balance + held), user_id);
CREATE INDEX ledger_by_member ON ledger (guild_id, user_id, id);
CREATE INDEX tables_by_guild ON tables (guild_id);
CREATE INDEX rounds_by_guild ON rounds (guild_id, id);
CREATE INDEX seats_by_member ON seats (guild_id, user_id, round_id);
CREATE INDEX shoes_by_guild ON shoes (guild_id, id);
CREATE INDEX shoes_by_channel ON shoes (channel_id, id);
CREATE INDEX stats_by_net ON stats (guild_id, net, user_id);
CREATE INDEX stats_by_best_win ON stats (guild_id, best_win, user_id);
CREATE INDEX standings_by_score ON standings (guild_id, season, board, score, user_id);
CREATE INDEX admin_acts_by_guild ON admin_acts (guild_id, id);
COMMIT;
