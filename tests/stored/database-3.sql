-- A database of version 3, migrated from database-2.sql, with saved-donation-2.json imported.
PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE documents (
  id INTEGER PRIMARY KEY,
  version TEXT NOT NULL UNIQUE,
  kind TEXT NOT NULL,
  retention_days REAL,
  text TEXT NOT NULL
, is_trial INTEGER NOT NULL DEFAULT 0);
INSERT INTO documents VALUES(1,'acae53bfc96868a3fcf0c5d1fcde68868bd045c4a28200552b52d78d0990387f','consent',NULL,'{"version": 1, "kind": "consent", "licence": "MIT", "retention_days": null}',0);
INSERT INTO documents VALUES(2,'d027bdd25de644814564dafb7990d26336b88c4eb4ca8c0aaa25fe21062990de','sentences',NULL,'{"version": 1, "kind": "sentences", "language": "en", "source": "A test", "licence": "CC BY-SA 4.0", "items": ["Ah ha"]}',0);
INSERT INTO documents VALUES(3,'c6ed722625ca3f99baa73e320b62dc7fde801bd5e5a9b54974eab15c52bc0c77','sentences',NULL,'{"version": 1, "kind": "sentences", "language": "en", "source": "A test", "licence": "CC BY-SA 4.0", "items": ["Hello world."]}',0);
INSERT INTO documents VALUES(4,'dd437053278a26176d17d67398b59ef0313242434cacde89ad1c5568050fa9b0','consent',NULL,'{"version": 1, "kind": "consent", "licence": "CC0-1.0", "trial": true}',1);
INSERT INTO documents VALUES(5,'4e46c2f7f960ba3b750e3db3789ec6f2b5ff62d4152a2e84f3943262dc85896d','consent',NULL,'{"version": 1, "kind": "consent", "licence": "CC0-1.0"}',0);
INSERT INTO documents VALUES(6,'8139a1c0a8631d4c29850c6c52158bc3d384de7d2ae150c2f7ab99226ceae8fd','sentences',NULL,'{"items":["Ah ha.","Ha ha!","Ha, ah.","Ah, ah?"],"kind":"sentences","language":"qaa","licence":"MIT","source":"A test","version":1}',0);
INSERT INTO documents VALUES(7,'89252a84dae376d6b869200b45c0e7c57344fc23a874e97dfa944ec652fa7256','consent',NULL,'{"boards":["a56df4859a747b977cf10eab610097c15fc5f73d45dd941ac01b729c60b90cae","d6f09cc88816962df948e67397298c0bc8419dc5ad8bc43e3044647be68576a4"],"contact":"lab@example.org","design":{"blocks":1,"conditions":[{"board":"2d23d130c3a0fbfdd606fcd3bb83a790c24087f5136f64f38dde1b4f50627b1f","board_height":160,"board_width":390,"language":"qaa","layout":"Wide","name":"Wide"},{"board":"956e2008093d9dc246fd802a35a824cb08c7dbe63b1fbbbea1f21f76140d64c5","board_height":null,"board_width":null,"language":"qaa","layout":"Mirrored","name":"Mirrored"}],"order":"balanced","phrases":1,"practice":1,"task":"transcription"},"kind":"consent","languages":["qaa"],"licence":"CC0-1.0","linked":true,"minimum_age":18,"operator":"A lab","purpose":"Comparing two layouts","retention_days":null,"texts":{"lang":"en"},"trial":false,"version":1}',0);
CREATE TABLE layouts (
  id INTEGER PRIMARY KEY,
  hash TEXT NOT NULL UNIQUE,
  board TEXT NOT NULL, -- the hash of its letter keys alone
  json TEXT NOT NULL
);
INSERT INTO layouts VALUES(1,'a56df4859a747b977cf10eab610097c15fc5f73d45dd941ac01b729c60b90cae','2d23d130c3a0fbfdd606fcd3bb83a790c24087f5136f64f38dde1b4f50627b1f',replace('{\n  "version": 1,\n  "letters": "ah",\n  "keys": [\n    {"letter": "a", "cx": 0.25, "cy": 0.5, "rx": 0.25, "ry": 0.5},\n    {"letter": "h", "cx": 0.75, "cy": 0.5, "rx": 0.25, "ry": 0.5}\n  ]\n}\n','\n',char(10)));
INSERT INTO layouts VALUES(2,'9346534901760a7a17bd67590da4de923cd1a9cd549d8f36469615453b2a29da','a49c8864ce79493cb4e1f200807e7e7dcaa7969a09a8b945cd9b99efaa1864a1',replace('{\n  "version": 1,\n  "letters": "ehlo",\n  "keys": [\n    {"letter": "e", "cx": 0.25, "cy": 0.1667, "rx": 0.05, "ry": 0.1667},\n    {"letter": "o", "cx": 0.85, "cy": 0.1667, "rx": 0.05, "ry": 0.1667},\n    {"letter": "h", "cx": 0.6, "cy": 0.5, "rx": 0.05, "ry": 0.1667},\n    {"letter": "l", "cx": 0.9, "cy": 0.5, "rx": 0.05, "ry": 0.1667}\n  ]\n}\n','\n',char(10)));
INSERT INTO layouts VALUES(3,'d6f09cc88816962df948e67397298c0bc8419dc5ad8bc43e3044647be68576a4','956e2008093d9dc246fd802a35a824cb08c7dbe63b1fbbbea1f21f76140d64c5',replace('{\n  "version": 1,\n  "letters": "ah",\n  "keys": [\n    {"letter": "h", "cx": 0.25, "cy": 0.5, "rx": 0.25, "ry": 0.5},\n    {"letter": "a", "cx": 0.75, "cy": 0.5, "rx": 0.25, "ry": 0.5}\n  ]\n}\n','\n',char(10)));
CREATE TABLE board_names (name TEXT PRIMARY KEY, board TEXT NOT NULL UNIQUE) WITHOUT ROWID;
CREATE TABLE donors (id INTEGER PRIMARY KEY, hash TEXT NOT NULL UNIQUE);
INSERT INTO donors VALUES(1,'6b86b273ff34fce19d6b804eff5a3f5747ada4eaa22f1d49c01e52ddb7875b4b');
INSERT INTO donors VALUES(2,'ef2d127de37b942baad06145e54b0c619a1f22327b2ebbcfbec78f5564afe39d');
INSERT INTO donors VALUES(3,'e7f6c011776e8db7cd330b54174fd76f7d0216b612387a5ffcfb81e6f0919683');
INSERT INTO donors VALUES(4,'5ce4e010127c417bda74e7ec27c62aa26d6a647bbf21ffcb0bd70f3f36ea8336');
CREATE TABLE sessions (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  public_id TEXT NOT NULL UNIQUE,
  donor INTEGER NOT NULL REFERENCES donors,
  key TEXT NOT NULL,
  consent INTEGER NOT NULL REFERENCES documents,
  language TEXT NOT NULL,
  layout INTEGER NOT NULL REFERENCES layouts,
  pointer TEXT NOT NULL,
  screen TEXT NOT NULL,
  sampling_hz INTEGER NOT NULL,
  board_width INTEGER NOT NULL,
  board_height INTEGER NOT NULL,
  board_position TEXT NOT NULL,
  answers TEXT NOT NULL,
  started INTEGER NOT NULL, -- by the server's clock, to the hour
  clock_shift INTEGER NOT NULL, -- added to each exported time
  first_row_id INTEGER NOT NULL UNIQUE, -- in exports
  swipes INTEGER NOT NULL DEFAULT 0,
  impossible INTEGER NOT NULL DEFAULT 0,
  replayed INTEGER NOT NULL DEFAULT 0,
  scored INTEGER NOT NULL DEFAULT 0,
  distance_sum REAL NOT NULL DEFAULT 0,
  last_down REAL NOT NULL DEFAULT 0, -- the span of the swipe that was stored last
  last_up REAL NOT NULL DEFAULT 0,
  flag TEXT,
  excluded INTEGER, -- the operator's verdict, if there is one
  counted INTEGER AS (coalesce(NOT excluded, flag IS NULL)) STORED, verdict INTEGER, participant INTEGER REFERENCES participants, condition_index INTEGER,
  UNIQUE (donor, key)
);
INSERT INTO sessions VALUES(1,'anon-session-6460d902-ec04-44ff-bab8-92acd07a8b20',1,'session-key',1,'en',1,'touch','phone',60,390,160,'full','{"hand":"left"}',1799074800000,-196446126865,1156065690386432,2,0,0,2,16.579999999999998294,1799000002000.0,1799000002412.3000487,NULL,NULL,NULL,NULL,NULL);
INSERT INTO sessions VALUES(3,'anon-session-05d15fc7-d72e-4608-8c4a-7ea7743fbc64',2,'session-key',4,'en',2,'touch','phone',60,390,160,'full','{"hand":"left"}',1799427600000,-200928137722,510834679742464,1,0,0,1,2.1699999999999999289,1799000000000.3000488,1799000000864.3000487,NULL,1,NULL,NULL,NULL);
INSERT INTO sessions VALUES(4,'anon-session-ea44f847-eb6e-4145-852f-67a5b3d3a10b',3,'session-key',5,'en',2,'touch','phone',60,390,160,'full','{"hand":"left"}',1799427600000,-198266370302,4345216057212928,1,0,0,1,2.1699999999999999289,1799000000000.3000488,1799000000864.3000487,NULL,1,NULL,NULL,NULL);
INSERT INTO sessions VALUES(5,'anon-session-c3110abf-268a-414b-b0a7-815558000537',4,'session-1',7,'qaa',3,'touch','phone',60,390,160,'full','{}',1799485200000,-191290869916,3965905031659520,2,0,0,2,0.0,1799000003000.0,1799000003500.0,NULL,NULL,NULL,1,1);
INSERT INTO sessions VALUES(6,'anon-session-c5938e93-edcc-4cc3-a663-32ab5eca5bbb',4,'session-0',7,'qaa',1,'touch','phone',60,390,160,'full','{}',1799485200000,-220716873499,1302664062173184,2,0,0,2,0.0,1799000005000.0,1799000005500.0,NULL,NULL,NULL,1,0);
CREATE TABLE swipes (
  id INTEGER PRIMARY KEY,
  session INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE,
  key TEXT NOT NULL,
  prompt_set INTEGER NOT NULL REFERENCES documents,
  item INTEGER NOT NULL,
  sentence TEXT NOT NULL,
  word TEXT NOT NULL,
  word_index INTEGER NOT NULL,
  timestamp INTEGER NOT NULL,
  orientation TEXT NOT NULL,
  distance REAL NOT NULL,
  fingerprint INTEGER,
  points BLOB NOT NULL, block INTEGER, trial_index INTEGER,
  UNIQUE (session, key)
);
INSERT INTO swipes VALUES(1,1,'swipe-key-0',2,0,'Ah ha','Ah',0,1799000001500,'portrait-primary',8.2899999999999991473,NULL,X'020232640780808080808080e07fd5aad5aad5aad50a0180f0f9f8939708b640',NULL,NULL);
INSERT INTO swipes VALUES(2,1,'swipe-key-1',2,0,'Ah ha','ha',1,1799000003500,'portrait-primary',8.2899999999999991473,NULL,X'02029601630780808080808080e07fd5aad5aad5aad50a01c0a8fcf8939708b640',NULL,NULL);
INSERT INTO swipes VALUES(3,3,'swipe-key-0',3,0,'Hello world.','Hello',0,1799000001500,'portrait-primary',2.1699999999999999289,NULL,X'0a07e6cc99b3e6cc99e37fa18198c29dffc0059180bbc1a3d1ca0ca4caae9cc8b9dc06d8d2f69ab5e28611eccafae5f69af5030000edd78cb6c9ce4fcbe4e88de785730780808080808080e07f83da968eddb4a508e7f7b4cacdfda010a0d5ebeca1d0f505a0bdccc2dce0ce0eacbf93a9ac818204000083da968eddb4a508e7f7b4cacdfda0100186f0f9f8939708800f800f800f800f800f800f800f800f800f',NULL,NULL);
INSERT INTO swipes VALUES(4,4,'swipe-key-0',3,0,'Hello world.','Hello',0,1799000001500,'portrait-primary',2.1699999999999999289,NULL,X'0a07e6cc99b3e6cc99e37fa18198c29dffc0059180bbc1a3d1ca0ca4caae9cc8b9dc06d8d2f69ab5e28611eccafae5f69af5030000edd78cb6c9ce4fcbe4e88de785730780808080808080e07f83da968eddb4a508e7f7b4cacdfda010a0d5ebeca1d0f505a0bdccc2dce0ce0eacbf93a9ac818204000083da968eddb4a508e7f7b4cacdfda0100186f0f9f8939708800f800f800f800f800f800f800f800f800f',NULL,NULL);
INSERT INTO swipes VALUES(5,5,'trial-key-1.0',6,2,'Ha, ah.','Ha,',0,1799000001500,'portrait-primary',0.0,NULL,X'02023264010a0000d0a78cccdb68e807',1,0);
INSERT INTO swipes VALUES(6,5,'trial-key-1.2',6,2,'Ha, ah.','ah.',1,1799000003500,'portrait-primary',0.0,NULL,X'0202960163010a0000f0c68cccdb68e807',1,0);
INSERT INTO swipes VALUES(7,6,'trial-key-0.0',6,0,'Ah ha.','Ah',0,1799000004500,'portrait-primary',0.0,NULL,X'02023264010a0000c0d68cccdb68e807',1,0);
INSERT INTO swipes VALUES(8,6,'trial-key-0.1',6,0,'Ah ha.','ha.',1,1799000005500,'portrait-primary',0.0,NULL,X'0202960163010a000090e68cccdb68e807',1,0);
CREATE TABLE tombstones (hash TEXT PRIMARY KEY) WITHOUT ROWID;
INSERT INTO tombstones VALUES('d4735e3a265e16eee03f59718b9b5d03019c07d8b6c51f90da3a666eec13ab35');
CREATE TABLE erased_sessions (public_id TEXT PRIMARY KEY, reason TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO erased_sessions VALUES('anon-session-2bc5e9e4-8ed6-483e-b58d-98ccb7468f57','withdrawn');
CREATE TABLE total (swipes INTEGER NOT NULL);
INSERT INTO total VALUES(6);
CREATE TABLE coverage (
  prompt_set INTEGER NOT NULL,
  item INTEGER NOT NULL,
  swipes INTEGER NOT NULL,
  PRIMARY KEY (prompt_set, item)
) WITHOUT ROWID;
INSERT INTO coverage VALUES(2,0,2);
INSERT INTO coverage VALUES(3,0,0);
INSERT INTO coverage VALUES(6,0,2);
INSERT INTO coverage VALUES(6,2,2);
CREATE TABLE excluded_donors (hash TEXT PRIMARY KEY) WITHOUT ROWID;
INSERT INTO excluded_donors VALUES('e7f6c011776e8db7cd330b54174fd76f7d0216b612387a5ffcfb81e6f0919683');
CREATE TABLE participants (
  id INTEGER PRIMARY KEY,
  public_id TEXT NOT NULL UNIQUE,
  donor INTEGER NOT NULL REFERENCES donors ON DELETE CASCADE,
  design TEXT NOT NULL, -- the id of the consent's design
  consent INTEGER NOT NULL REFERENCES documents, -- the newest that the participant gave
  order_index INTEGER NOT NULL,
  enrolled INTEGER NOT NULL, -- by the server's clock, to the hour
  UNIQUE (donor, design)
);
INSERT INTO participants VALUES(1,'Pbbd23211',4,'13b3586685d41283793070e5aad1004d204706a321ae4316f58db93a438b54a7',7,1,1799485200000);
CREATE TABLE trials (
  id INTEGER PRIMARY KEY,
  session INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE,
  key TEXT NOT NULL,
  block INTEGER NOT NULL,
  trial_index INTEGER NOT NULL,
  prompt_set INTEGER NOT NULL REFERENCES documents,
  presented TEXT NOT NULL,
  events TEXT NOT NULL, -- JSON
  UNIQUE (session, key)
);
INSERT INTO trials VALUES(1,5,'trial-key-1',1,0,6,'ha ah','[{"candidates":["aha"],"start":1799000001000.0,"swipe":"trial-key-1.0","t":1799000001500.0,"text":"aha","type":"swipe"},{"candidates":[],"start":1799000002000.0,"t":1799000002100.0,"text":"hh","type":"suggestion"},{"candidates":["ah"],"start":1799000003000.0,"swipe":"trial-key-1.2","t":1799000003500.0,"text":"hh ah","type":"swipe"}]');
INSERT INTO trials VALUES(2,6,'trial-key-0',1,0,6,'ah ha','[{"candidates":["ah"],"start":1799000004000.0,"swipe":"trial-key-0.0","t":1799000004500.0,"text":"ah","type":"swipe"},{"candidates":["ha"],"start":1799000005000.0,"swipe":"trial-key-0.1","t":1799000005500.0,"text":"ah ha","type":"swipe"}]');
DELETE FROM sqlite_sequence;
INSERT INTO sqlite_sequence VALUES('sessions',6);
CREATE INDEX sessions_by_layout ON sessions (layout);
CREATE INDEX swipes_by_session ON swipes (session);
CREATE INDEX swipes_by_fingerprint ON swipes (fingerprint) WHERE fingerprint IS NOT NULL;
CREATE TRIGGER swipe_added AFTER INSERT ON swipes
WHEN (SELECT counted FROM sessions WHERE id = new.session) BEGIN
  INSERT INTO coverage VALUES (new.prompt_set, new.item, 1)
    ON CONFLICT (prompt_set, item) DO UPDATE SET swipes = swipes + 1;
END;
CREATE TRIGGER session_changed AFTER UPDATE ON sessions BEGIN
  UPDATE total SET swipes = swipes + new.counted * new.swipes - old.counted * old.swipes;
END;
CREATE TRIGGER session_recounted AFTER UPDATE ON sessions WHEN new.counted != old.counted BEGIN
  INSERT INTO coverage
    SELECT prompt_set, item, count(*) * (new.counted - old.counted)
    FROM swipes WHERE session = new.id GROUP BY prompt_set, item
    ON CONFLICT (prompt_set, item) DO UPDATE SET swipes = swipes + excluded.swipes;
END;
CREATE TRIGGER session_erased BEFORE DELETE ON sessions WHEN old.counted BEGIN
  UPDATE total SET swipes = swipes - old.swipes;
  INSERT INTO coverage
    SELECT prompt_set, item, -count(*) FROM swipes WHERE session = old.id GROUP BY prompt_set, item
    ON CONFLICT (prompt_set, item) DO UPDATE SET swipes = swipes + excluded.swipes;
END;
CREATE VIEW collection AS
  SELECT EXISTS (SELECT 1 FROM documents WHERE kind = 'consent' AND NOT is_trial) AS has_real_study;
CREATE VIEW session_exclusions AS
  SELECT sessions.id AS session,
         is_trial AND (SELECT has_real_study FROM collection) AS as_trial,
         donors.hash IN excluded_donors AS by_donor
  FROM sessions JOIN donors ON donors.id = donor JOIN documents ON documents.id = consent;
CREATE TRIGGER verdict_assigned AFTER UPDATE OF verdict ON sessions BEGIN
  UPDATE sessions
  SET excluded = (SELECT iif(as_trial OR by_donor, 1, new.verdict)
                  FROM session_exclusions WHERE session = new.id)
  WHERE id = new.id;
END;
CREATE TRIGGER session_added AFTER INSERT ON sessions BEGIN
  UPDATE sessions SET verdict = verdict WHERE id = new.id;
END;
CREATE TRIGGER real_consent_added AFTER INSERT ON documents
WHEN new.kind = 'consent' AND NOT new.is_trial BEGIN
  UPDATE sessions SET verdict = verdict
  WHERE consent IN (SELECT id FROM documents WHERE kind = 'consent' AND is_trial);
END;
CREATE TRIGGER donor_excluded AFTER INSERT ON excluded_donors BEGIN
  UPDATE sessions SET verdict = verdict WHERE donor = (SELECT id FROM donors WHERE hash = new.hash);
END;
CREATE TRIGGER donor_restored AFTER DELETE ON excluded_donors BEGIN
  UPDATE sessions SET verdict = verdict WHERE donor = (SELECT id FROM donors WHERE hash = old.hash);
END;
CREATE TRIGGER tombstone_added AFTER INSERT ON tombstones BEGIN
  DELETE FROM excluded_donors WHERE hash = new.hash;
END;
CREATE INDEX sessions_by_participant ON sessions (participant);
CREATE VIEW included_participants AS
  SELECT participants.*,
         EXISTS (SELECT 1 FROM sessions WHERE participant = participants.id) AS has_session
  FROM participants JOIN donors ON donors.id = donor
  WHERE hash NOT IN excluded_donors
    AND (SELECT min(excluded IS 1) FROM sessions WHERE participant = participants.id) IS NOT 1;
COMMIT;
PRAGMA user_version = 3;
