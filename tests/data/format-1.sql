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
INSERT INTO "admin_acts" VALUES(1,900000000000000000,'request-1',700000000000000009,'Boss','settings',0,0,0,'{"dealer_hits_soft_17": true, "chip_name": "gems"}',1767268800);
INSERT INTO "admin_acts" VALUES(2,900000000000000000,'request-4',700000000000000009,'Boss','season',0,0,2,'',1767268800);
CREATE TABLE blackjack_meta (key TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "blackjack_meta" VALUES('version','1');
INSERT INTO "blackjack_meta" VALUES('hash_key','021b880867d6fb761ef5eb5cb062790411d56985ee04240839f162bd6ca66960');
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
INSERT INTO "guilds" VALUES(900000000000000000,2,NULL);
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
INSERT INTO "ledger" VALUES(1,900000000000000000,-1,'start','start',100000,0,'mint',-100000,1767268800,'');
INSERT INTO "ledger" VALUES(2,900000000000000000,-1,'request-2','daily',50000,0,'mint',-50000,1767268800,'');
INSERT INTO "ledger" VALUES(3,900000000000000000,-1,'request-3','deletion',-150000,0,'mint',150000,1767268800,'');
INSERT INTO "ledger" VALUES(4,900000000000000000,700000000000000001,'start','start',100000,0,'mint',-100000,1767268800,'');
INSERT INTO "ledger" VALUES(5,900000000000000000,700000000000000001,'request-5','bet',-1000,1000,'',0,1767268800,'');
INSERT INTO "ledger" VALUES(6,900000000000000000,700000000000000001,'800000000000000001:1:0','insure',-250,250,'',0,1767268800,'');
INSERT INTO "ledger" VALUES(7,900000000000000000,700000000000000001,'800000000000000001:1:end','settle',750,-1250,'house',500,1767268800,'');
INSERT INTO "ledger" VALUES(8,900000000000000000,700000000000000001,'request-7','bet',-1000,1000,'',0,1767269401,'');
INSERT INTO "ledger" VALUES(9,900000000000000000,700000000000000001,'800000000000000001:2:0','split',-1000,1000,'',0,1767269401,'');
INSERT INTO "ledger" VALUES(10,900000000000000000,700000000000000002,'start','start',100000,0,'mint',-100000,1767269401,'');
INSERT INTO "ledger" VALUES(11,900000000000000000,700000000000000002,'request-9','bet',-2500,2500,'',0,1767269401,'');
CREATE TABLE marks (
    guild_id BIGINT NOT NULL,
    subject TEXT NOT NULL,
    kind TEXT NOT NULL,
    until BIGINT NOT NULL,
    PRIMARY KEY (guild_id, subject, kind)
);
INSERT INTO "marks" VALUES(900000000000000000,'ce245652f6962ef3dcfff16fe8495f47a19631101e896fadcb0da7e67e36e6c4','next_daily_at',1767312000);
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
INSERT INTO "rounds" VALUES(1,900000000000000000,800000000000000001,1767268800,'{"record":{"rules":{"dealer_hits_soft_17":true},"bets":[1000],"cards":["QH","AD","9D","TS"],"moves":[[0,"insure",250]]},"commitment":"0c08173828583fc6ecd6ecdbcca7b6939c49c242ad5107e39deb7b0a5996b903","unseen":[23,23,20,23,23,20,23,23,23,89]}');
CREATE TABLE seats (
    round_id BIGINT NOT NULL,
    seat BIGINT NOT NULL,
    guild_id BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    net BIGINT NOT NULL,
    chips_after BIGINT NOT NULL,
    PRIMARY KEY (round_id, seat)
);
INSERT INTO "seats" VALUES(1,0,900000000000000000,700000000000000001,-500,99500);
CREATE TABLE settings (
    guild_id BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    parent_id BIGINT NOT NULL,
    changes TEXT NOT NULL,
    PRIMARY KEY (guild_id, channel_id)
);
INSERT INTO "settings" VALUES(900000000000000000,0,0,'{"chip_name": "gems", "dealer_hits_soft_17": true}');
CREATE TABLE shoes (
    id INTEGER PRIMARY KEY,
    guild_id BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    commitment TEXT NOT NULL,
    ended_at BIGINT NOT NULL,
    proof TEXT NOT NULL
);
INSERT INTO "shoes" VALUES(1,900000000000000000,800000000000000001,'0c08173828583fc6ecd6ecdbcca7b6939c49c242ad5107e39deb7b0a5996b903',1767269400,'{"commitment": "0c08173828583fc6ecd6ecdbcca7b6939c49c242ad5107e39deb7b0a5996b903", "secret": "d4735e3a265e16eee03f59718b9b5d03019c07d8b6c51f90da3a666eec13ab35", "salt": "", "decks": 6, "dealt": "JH KD AH 7C 5S KD 3C 6S 4D 2S QS 3S QH KS 8S KS 9H 3C 3S 6S 6H 6C QH AD 9D TS"}');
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
INSERT INTO "stats" VALUES(900000000000000000,700000000000000001,1,1,1,0,0,0,-1,0,-1,-500,0,0,0,0,0,0,0.0,0.0);
CREATE TABLE tables (
    channel_id BIGINT PRIMARY KEY,
    guild_id BIGINT NOT NULL,
    status TEXT NOT NULL,
    message_id BIGINT,
    state TEXT NOT NULL
);
INSERT INTO "tables" VALUES(800000000000000001,900000000000000000,'playing',NULL,'{"place":[900000000000000000,800000000000000001,0],"first_language":"en","next_secret":"b23985ed57fd65fcd18f123b5f6e3b042bcdc31a244f6906424c81bd65523c69","settings":{"rules":{"dealer_hits_soft_17":true},"chip_name":"gems"},"version":9,"shoe":{"secret":"53d2dd2504402eec1bc49ad74daf2e90c352f399842f3d5a3606892213c110fc","salt":"","decks":6,"position":201},"phrases":[{"user_id":700000000000000002,"text":"good luck"}],"number":2,"story":{"record":{"rules":{"dealer_hits_soft_17":true},"bets":[1000],"cards":["8D","TH","8S","7H","QH"],"moves":[[0,"split",0]]},"commitment":"45d2f4fdebb2090a8ccae1724f90e56f536d4d9bd306ce0a6d672a46769b0038","unseen":[8,12,6,8,8,12,10,9,7,31]},"players":[{"user_id":700000000000000001,"name":"Ann","bet":1000,"balance":97500}],"ended_at":1767269280.0,"bets":[{"user_id":700000000000000002,"name":"Bob","bet":2500}],"deadline":1767269431.0,"awake_since":1767268800.0}');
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
INSERT INTO "wallets" VALUES(900000000000000000,-1,'',0,0,0,0,0,0,0,0,0,0);
INSERT INTO "wallets" VALUES(900000000000000000,700000000000000001,'Ann',97500,2000,1000,0,0,0,0,0,0,0);
INSERT INTO "wallets" VALUES(900000000000000000,700000000000000002,'Bob',97500,2500,2500,0,0,0,0,0,0,0);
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
