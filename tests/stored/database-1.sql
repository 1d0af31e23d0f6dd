-- A database of version 1, with one donation kept and one withdrawn. Every release must open it.
PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE documents (
  id INTEGER PRIMARY KEY,
  version TEXT NOT NULL UNIQUE,
  kind TEXT NOT NULL,
  retention_days REAL,
  text TEXT NOT NULL
);
INSERT INTO documents VALUES(1,'acae53bfc96868a3fcf0c5d1fcde68868bd045c4a28200552b52d78d0990387f','consent',NULL,'{"version": 1, "kind": "consent", "licence": "MIT", "retention_days": null}');
INSERT INTO documents VALUES(2,'d027bdd25de644814564dafb7990d26336b88c4eb4ca8c0aaa25fe21062990de','sentences',NULL,'{"version": 1, "kind": "sentences", "language": "en", "source": "A test", "licence": "CC BY-SA 4.0", "items": ["Ah ha"]}');
CREATE TABLE layouts (
  id INTEGER PRIMARY KEY,
  hash TEXT NOT NULL UNIQUE,
  board TEXT NOT NULL, -- the hash of its letter keys alone
  json TEXT NOT NULL
);
INSERT INTO layouts VALUES(1,'a56df4859a747b977cf10eab610097c15fc5f73d45dd941ac01b729c60b90cae','2d23d130c3a0fbfdd606fcd3bb83a790c24087f5136f64f38dde1b4f50627b1f',replace('{\n  "version": 1,\n  "letters": "ah",\n  "keys": [\n    {"letter": "a", "cx": 0.25, "cy": 0.5, "rx": 0.25, "ry": 0.5},\n    {"letter": "h", "cx": 0.75, "cy": 0.5, "rx": 0.25, "ry": 0.5}\n  ]\n}\n','\n',char(10)));
CREATE TABLE board_names (name TEXT PRIMARY KEY, board TEXT NOT NULL UNIQUE) WITHOUT ROWID;
INSERT INTO board_names VALUES('azerty','a56962ffb940758b5f9cc2cd88ade8e449ac26dd9ba33ac8a2a4d865e2ed2500');
INSERT INTO board_names VALUES('clearflow','3e08936b9e45460bab0be6566dae813a5d9ac7f9ade892df11a84406dbcf626b');
INSERT INTO board_names VALUES('colemak','3b666b37609e3f3db820b1926ab169d0c6029b20b28cd2c4f79aded70bd9e9ed');
INSERT INTO board_names VALUES('dvorak','195d00caf146d438695afec6faef0db4b8d45584fd44dce84d083f546e9e3849');
INSERT INTO board_names VALUES('german','a2006b02cdd8c0c95efa2275942fa21e68b640b72a219c6122b035b89f5fd9c4');
INSERT INTO board_names VALUES('greek','b7cd7da0ebe74cd330f652de4d0b978758762bcc22fee87bb3e895eb6b720df6');
INSERT INTO board_names VALUES('jcuken','bdb3a11ff6ffa1287f0c03c6f128a2dc13ae400e82dfa43b10ab73a7ae35203d');
INSERT INTO board_names VALUES('kasroz','2f66175adfdb2317137de8c74aa40fbb18b7709c68a84168aec0d987311359e4');
INSERT INTO board_names VALUES('persian','cd14a1721f89cca22bdd02f36b5942936659f74cfdf86c25d2cdbb98ee6c0e5f');
INSERT INTO board_names VALUES('qwerty','d89abbef39a0d1488a73d29ab690ab9e88e50afc8dea7717a1b402780a81abde');
INSERT INTO board_names VALUES('qwertz','110f9f8888aa58ffd37439e05b7c3b7d7d8a1a0851487a123698d5ebb88e746e');
INSERT INTO board_names VALUES('sohd','0f59511b14920fe3bf9d7f990b484ce13d936e297ab56b7030ed81abf8135e93');
INSERT INTO board_names VALUES('spanish','52a6bf1f8b8ffa912835a228f04f676b12d4b3ceee30f4a0861c52287a3286b5');
INSERT INTO board_names VALUES('turkish','ad34b8a27bfa2f1ca6bd4cb36776cda8224b7a72dd4206c9fb9eff666c38df73');
INSERT INTO board_names VALUES('ukrainian','3facaa5d16623e1e13552697954550058afbaeaf0cb9431e143a04f3277b19c3');
CREATE TABLE donors (id INTEGER PRIMARY KEY, hash TEXT NOT NULL UNIQUE);
INSERT INTO donors VALUES(1,'6b86b273ff34fce19d6b804eff5a3f5747ada4eaa22f1d49c01e52ddb7875b4b');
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
  counted INTEGER AS (coalesce(NOT excluded, flag IS NULL)) STORED,
  UNIQUE (donor, key)
);
INSERT INTO sessions VALUES(1,'anon-session-6460d902-ec04-44ff-bab8-92acd07a8b20',1,'session-key',1,'en',1,'touch','phone',60,390,160,'full','{"hand":"left"}',1799074800000,-196446126865,1156065690386432,2,0,0,2,16.579999999999998294,1799000002000.0,1799000002412.3000487,NULL,NULL);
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
  points BLOB NOT NULL,
  UNIQUE (session, key)
);
INSERT INTO swipes VALUES(1,1,'swipe-key-0',2,0,'Ah ha','Ah',0,1799000001500,'portrait-primary',8.2899999999999991473,NULL,X'020232640780808080808080e07fd5aad5aad5aad50a0180f0f9f8939708b640');
INSERT INTO swipes VALUES(2,1,'swipe-key-1',2,0,'Ah ha','ha',1,1799000003500,'portrait-primary',8.2899999999999991473,NULL,X'02029601630780808080808080e07fd5aad5aad5aad50a01c0a8fcf8939708b640');
CREATE TABLE tombstones (hash TEXT PRIMARY KEY) WITHOUT ROWID;
INSERT INTO tombstones VALUES('d4735e3a265e16eee03f59718b9b5d03019c07d8b6c51f90da3a666eec13ab35');
CREATE TABLE erased_sessions (public_id TEXT PRIMARY KEY, reason TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO erased_sessions VALUES('anon-session-2bc5e9e4-8ed6-483e-b58d-98ccb7468f57','withdrawn');
CREATE TABLE total (swipes INTEGER NOT NULL);
INSERT INTO total VALUES(2);
CREATE TABLE coverage (
  prompt_set INTEGER NOT NULL,
  item INTEGER NOT NULL,
  swipes INTEGER NOT NULL,
  PRIMARY KEY (prompt_set, item)
) WITHOUT ROWID;
INSERT INTO coverage VALUES(2,0,2);
DELETE FROM sqlite_sequence;
INSERT INTO sqlite_sequence VALUES('sessions',2);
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
COMMIT;
PRAGMA user_version = 1;
