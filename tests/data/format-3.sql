-- A database as format 3 stored it. Never change it: every later release must open it.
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
INSERT INTO "admin_acts" VALUES(1,900000000000000000,'request-1',700000000000000009,'Boss','settings',0,0,0,'{"chip_name": "gems"}',1767268800);
INSERT INTO "admin_acts" VALUES(2,900000000000000000,'request-5',700000000000000009,'Boss','season_boards',0,0,2,'',1767268800);
INSERT INTO "admin_acts" VALUES(3,900000000000000000,'request-6',700000000000000009,'Boss','exchange_rate',0,0,1000,'',1767268800);
INSERT INTO "admin_acts" VALUES(4,900000000000000000,'doubt:request-8:0',900000000000000000,'Blackjack','transfer_in_doubt',700000000000000003,0,0,'request-8',1767268800);
INSERT INTO "admin_acts" VALUES(5,900000000000000000,'request-9',700000000000000009,'Boss','role_shop',0,7,30000,'{"days": 7}',1767269100);
INSERT INTO "admin_acts" VALUES(6,900000000000000000,'request-12',700000000000000009,'Boss','tournament_date',0,800000000000000001,1767441900,'weekly',1767269100);
INSERT INTO "admin_acts" VALUES(7,900000000000000000,'request-13',700000000000000009,'Boss','season_boards_date',0,0,1767873900,'monthly',1767269100);
INSERT INTO "admin_acts" VALUES(8,900000000000000000,'request-14',700000000000000009,'Boss','tournament',0,800000000000000001,10000,'',1767269100);
INSERT INTO "admin_acts" VALUES(9,900000000000000000,'request-17',700000000000000009,'Boss','tournament_start',0,0,1,'',1767269100);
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
INSERT INTO "announcements" VALUES(1,900000000000000000,800000000000000001,'season','en','[[700000000000000001, "Ann"], [700000000000000001, "Ann"], [700000000000000001, "Ann"]]','{"season": 1, "chips": null, "role_id": null, "prize": "chips", "tied": {}, "boards": {"chips": [[1, 101000]], "net": [[1, 1000]], "best_win": [[1, 1000]]}}',1767268800);
CREATE TABLE blackjack_meta (key TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "blackjack_meta" VALUES('version','3');
INSERT INTO "blackjack_meta" VALUES('hash_key','6afe809ab1a67173c61a6b847f02d27bca6f7ddcf8408fd36814a4d2c801eef1');
CREATE TABLE cog_keys (
    guild_id BIGINT NOT NULL,
    digest TEXT NOT NULL,
    PRIMARY KEY (guild_id, digest)
);
INSERT INTO "cog_keys" VALUES(900000000000000000,'88149bf70340ed4db8932192921f2847');
CREATE TABLE daily_roles (
    guild_id BIGINT NOT NULL,
    role_id BIGINT NOT NULL,
    amount BIGINT NOT NULL,
    PRIMARY KEY (guild_id, role_id)
);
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
    prize_from_fees BIGINT NOT NULL, is_absent BIGINT NOT NULL DEFAULT 0,
    PRIMARY KEY (guild_id, tournament, position)
);
INSERT INTO "entrants" VALUES(900000000000000000,1,1,700000000000000001,'Ann',1767269100,100000,0,0,0,0);
INSERT INTO "entrants" VALUES(900000000000000000,1,2,700000000000000002,'Bob',1767269100,100000,0,0,0,0);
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
);
INSERT INTO "guilds" VALUES(900000000000000000,2,NULL);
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
    note TEXT NOT NULL,
    CHECK (wallet + held + other = 0),
    UNIQUE (guild_id, user_id, key)
);
INSERT INTO "ledger" VALUES(1,900000000000000000,700000000000000001,'start','start',100000,0,'mint',-100000,1767268800,'');
INSERT INTO "ledger" VALUES(2,900000000000000000,700000000000000001,'request-2','bet',-1000,1000,'',0,1767268800,'');
INSERT INTO "ledger" VALUES(3,900000000000000000,700000000000000001,'800000000000000002:1:end','settle',2000,-1000,'house',-1000,1767268800,'');
INSERT INTO "ledger" VALUES(4,900000000000000000,700000000000000002,'start','start',100000,0,'mint',-100000,1767268800,'');
INSERT INTO "ledger" VALUES(5,900000000000000000,700000000000000002,'cog:d14e423d37745555661db95a06fafbb4','cog_add',5000,0,'mint',-5000,1767268800,'A shift');
INSERT INTO "ledger" VALUES(6,900000000000000000,700000000000000001,'request-7','exchange_in',10000,0,'exchange',-10000,1767268800,'request-7');
INSERT INTO "ledger" VALUES(7,900000000000000000,700000000000000003,'start','start',100000,0,'mint',-100000,1767268800,'');
INSERT INTO "ledger" VALUES(8,900000000000000000,700000000000000003,'request-8','exchange_out',-20000,0,'exchange',20000,1767268800,'request-8');
INSERT INTO "ledger" VALUES(9,900000000000000000,700000000000000001,'request-11','purchase',-30000,0,'shop',30000,1767269100,'7');
INSERT INTO "ledger" VALUES(10,900000000000000000,700000000000000001,'request-15','entry_fee',-10000,0,'pool',10000,1767269100,'1');
INSERT INTO "ledger" VALUES(11,900000000000000000,700000000000000002,'request-16','entry_fee',-10000,0,'pool',10000,1767269100,'1');
INSERT INTO "ledger" VALUES(12,900000000000000000,700000000000000001,'request-21','bet',-1000,1000,'',0,1767269100,'');
INSERT INTO "ledger" VALUES(13,900000000000000000,700000000000000002,'request-22','bet',-1000,1000,'',0,1767269100,'');
INSERT INTO "ledger" VALUES(14,900000000000000000,700000000000000003,'request-27','bet',-1000,1000,'',0,1767269100,'');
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
INSERT INTO "phrases" VALUES(900000000000000000,'e5fbb4ffe5dcea9e0b953e996150413d477fdd4a02779f487e651fe13d5b1844',1,700000000000000001,'good luck',1767269100);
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
INSERT INTO "records" VALUES(900000000000000000,700000000000000001,1,1000,1000,1,1,0,1);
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
INSERT INTO "role_grants" VALUES(1,900000000000000000,700000000000000001,7,'shop',30000,7,0,'held',1767269100,1767873900,1767873900,0,0);
CREATE TABLE role_offers (
    guild_id BIGINT NOT NULL,
    role_id BIGINT NOT NULL,
    purpose TEXT NOT NULL,
    price BIGINT NOT NULL,
    days BIGINT NOT NULL,
    below_role BIGINT NOT NULL,
    PRIMARY KEY (guild_id, role_id)
);
INSERT INTO "role_offers" VALUES(900000000000000000,7,'shop',30000,7,0);
CREATE TABLE rounds (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    settled_at BIGINT NOT NULL,
    story TEXT NOT NULL
);
INSERT INTO "rounds" VALUES(1,900000000000000000,800000000000000002,1767268800,'{"record":{"rules":{},"bets":[1000],"cards":["KS","JC","TH","7D"],"moves":[[0,"stand",0]]},"commitment":"80903da4e6bbdf96e8ff6fc3966b0cfd355c7e860bdd1caa8e4722d9230e40ac","unseen":[23,22,22,20,21,20,22,16,22,83]}');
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
);
INSERT INTO "schedule" VALUES(1,900000000000000000,800000000000000001,0,0,'tournament','en',1767441900,'weekly','UTC','{"fee": 0, "rounds": 3, "starts_in": 600, "added": 0, "required_role": 0, "mentioned_role": 0}',1767441900,600,'',0,0);
INSERT INTO "schedule" VALUES(2,900000000000000000,800000000000000001,0,0,'season','en',1767873900,'monthly','UTC','{"keeps_wallets": true, "prize": "chips"}',1767873900,0,'',0,0);
CREATE TABLE seats (
    round_id BIGINT NOT NULL,
    seat BIGINT NOT NULL,
    guild_id BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    net BIGINT NOT NULL,
    PRIMARY KEY (round_id, seat)
);
INSERT INTO "seats" VALUES(1,0,900000000000000000,700000000000000001,1000);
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
INSERT INTO "standings" VALUES(900000000000000000,700000000000000001,1,'chips',101000);
INSERT INTO "standings" VALUES(900000000000000000,700000000000000001,1,'net',1000);
INSERT INTO "standings" VALUES(900000000000000000,700000000000000001,1,'best_win',1000);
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
    slot BIGINT NOT NULL,
    PRIMARY KEY (guild_id, user_id, channel_id, slot)
);
INSERT INTO "table_members" VALUES(900000000000000000,700000000000000001,800000000000000002,0);
INSERT INTO "table_members" VALUES(900000000000000000,700000000000000001,800000000000000001,-11);
INSERT INTO "table_members" VALUES(900000000000000000,700000000000000002,800000000000000001,-11);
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
INSERT INTO "tables" VALUES(800000000000000002,0,900000000000000000,'playing',NULL,'{"place":[900000000000000000,800000000000000002,0,0],"first_language":"en","next_secret":"87929f2a0ee8183036adcdbe6186d74fcd22579a41e59cb1cd0c0fb9f2010224","settings":{"chip_name":"gems"},"version":10,"shoe":{"secret":"aea92132c4cbeb263e6ac2bf6c183b5d81737f179f21efdc5863739672f0f470","salt":"","decks":6,"position":157},"phrases":[{"user_id":700000000000000001,"text":"good luck"}],"number":2,"story":{"record":{"rules":{},"bets":[1000,1000],"cards":["QC","TD","QS","QD","QH","7D"],"moves":[[1,"stand",0]],"at_once":true},"commitment":"caf084aa00381157a6f54bcc75aa35b9ddda5eb99ae11f09afdb1fd5c2d4dc0e","unseen":[9,13,11,16,13,11,11,13,9,49]},"players":[{"user_id":700000000000000001,"name":"Ann","bet":1000,"balance":70000,"since":1767269100.0,"turn_since":1767269100.0,"asked_in":8,"last_net":1000},{"user_id":700000000000000002,"name":"Bob","bet":1000,"balance":94000,"since":1767269100.0,"turn_since":1767269100.0,"asked_in":8}],"ended_at":1767268800.0,"deadline":1767269130.0,"awake_since":1767268800.0,"changed_at":1767269100.0,"message_number":2}');
INSERT INTO "tables" VALUES(800000000000000001,-11,900000000000000000,'playing',NULL,'{"place":[900000000000000000,800000000000000001,0,0],"first_language":"en","next_secret":"5485cb5d03981cc3bd989290a6be33ca392c013279a5c3c3fd10a1cae57e1460","settings":{"min_bet":1000,"max_bet":50000,"hints":false},"version":5,"owner":-11,"tournament":{"number":1,"table_number":1,"tables":1,"rounds":1,"stacks":[{"user_id":700000000000000001,"name":"Ann","chips":99000,"last_bet":1000,"has_bet":true},{"user_id":700000000000000002,"name":"Bob","chips":99000,"last_bet":1000,"has_bet":true}],"opened_in":1},"shoe":{"secret":"31489056e0916d59fe3add79e63f095af3ffb81604691f21cad442a85c7be617","salt":"","decks":6,"position":72},"number":1,"story":{"record":{"rules":{},"bets":[1000,1000],"cards":["JH","QC","JH","TD","6H","7C"],"moves":[],"at_once":true},"commitment":"47f0d52a3045f30e19a5b8a6f135633e8923f1d15f3aa3daf114933b4e12c9b6","unseen":[19,22,17,16,17,18,19,18,19,75]},"players":[{"user_id":700000000000000001,"name":"Ann","bet":1000,"balance":99000,"since":1767269100.0,"turn_since":1767269100.0,"asked_in":5},{"user_id":700000000000000002,"name":"Bob","bet":1000,"balance":99000,"since":1767269100.0,"turn_since":1767269100.0,"asked_in":5}],"ended_at":1767268979.0,"deadline":1767269130.0,"awake_since":1767268800.0,"changed_at":1767269100.0,"message_number":1}');
INSERT INTO "tables" VALUES(800000000000000002,700000000000000003,900000000000000000,'playing',NULL,'{"place":[900000000000000000,800000000000000002,0,0],"first_language":"en","next_secret":"555aafa68cb769445aedab8450d36a866a354db795356dfabb64e12677b5d82e","settings":{"chip_name":"gems"},"version":2,"owner":700000000000000003,"shoe":{"secret":"4e07408562bedb8b60ce05c1decfe3ad16b72230967de01f640b7e4729b49fce","salt":"","decks":6,"position":41},"number":1,"story":{"record":{"rules":{},"bets":[1000],"cards":["KS","JC","TH","7D"],"moves":[]},"commitment":"80903da4e6bbdf96e8ff6fc3966b0cfd355c7e860bdd1caa8e4722d9230e40ac","unseen":[23,22,22,20,21,20,22,16,22,83]},"players":[{"user_id":700000000000000003,"name":"Cat","bet":1000,"balance":79000,"since":1767269100.0,"turn_since":1767269100.0,"asked_in":2}],"ended_at":1767268979.0,"takes_typed_bets":true,"deadline":1767269400.0,"awake_since":1767268800.0,"changed_at":1767269100.0,"message_number":1}');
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
INSERT INTO "tournaments" VALUES(900000000000000000,1,800000000000000001,0,0,'en',10000,0,1,1767269100,'playing',1,'',4,NULL,0,0,0,0,0);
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
    step BIGINT NOT NULL,
    PRIMARY KEY (guild_id, key)
);
INSERT INTO "transfers" VALUES(900000000000000000,'request-7',700000000000000001,800000000000000001,'en','in',10,1000,1767268800,'done',1);
INSERT INTO "transfers" VALUES(900000000000000000,'request-8',700000000000000003,800000000000000001,'en','out',20,1000,1767268800,'in_doubt',1);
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
    break_until BIGINT NOT NULL DEFAULT 0, bar_ends BIGINT NOT NULL DEFAULT 0, departed BIGINT NOT NULL DEFAULT 0, ranked_season BIGINT NOT NULL DEFAULT 1, last_gift_at BIGINT NOT NULL DEFAULT 0, given_that_day BIGINT NOT NULL DEFAULT 0, wants_coach BIGINT NOT NULL DEFAULT 0, in_fees BIGINT NOT NULL DEFAULT 0,
    PRIMARY KEY (guild_id, user_id)
);
INSERT INTO "wallets" VALUES(900000000000000000,700000000000000001,'Ann',70000,1000,1000,0,0,0,0,1,0,0,0,0,1,0,0,0,10000);
INSERT INTO "wallets" VALUES(900000000000000000,700000000000000002,'Bob',94000,1000,1000,0,0,0,0,1,0,0,0,0,1,0,0,0,10000);
INSERT INTO "wallets" VALUES(900000000000000000,700000000000000003,'Cat',79000,1000,1000,0,0,0,0,1,0,0,0,0,1,0,0,0,0);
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
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('schedule',2);
INSERT INTO "sqlite_sequence" VALUES('admin_acts',9);
INSERT INTO "sqlite_sequence" VALUES('ledger',14);
INSERT INTO "sqlite_sequence" VALUES('rounds',1);
INSERT INTO "sqlite_sequence" VALUES('announcements',1);
INSERT INTO "sqlite_sequence" VALUES('role_grants',1);
COMMIT;
