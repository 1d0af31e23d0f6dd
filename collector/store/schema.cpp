#include "collector/store/schema.h"

#include <array>

namespace anyswipe::collector {
namespace {

constexpr std::string_view kVersion1 = R"sql(
CREATE TABLE documents (
  id INTEGER PRIMARY KEY,
  version TEXT NOT NULL UNIQUE,
  kind TEXT NOT NULL,
  retention_days REAL,
  text TEXT NOT NULL
);
CREATE TABLE layouts (
  id INTEGER PRIMARY KEY,
  hash TEXT NOT NULL UNIQUE,
  board TEXT NOT NULL, -- the hash of its letter keys alone
  json TEXT NOT NULL
);
CREATE TABLE board_names (name TEXT PRIMARY KEY, board TEXT NOT NULL UNIQUE) WITHOUT ROWID;
CREATE TABLE donors (id INTEGER PRIMARY KEY, hash TEXT NOT NULL UNIQUE);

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
CREATE INDEX sessions_by_layout ON sessions (layout);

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
CREATE INDEX swipes_by_session ON swipes (session);
CREATE INDEX swipes_by_fingerprint ON swipes (fingerprint) WHERE fingerprint IS NOT NULL;

-- All that is left of erased data: hashes of what may not come back, and the published ids.
CREATE TABLE tombstones (hash TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE erased_sessions (public_id TEXT PRIMARY KEY, reason TEXT NOT NULL) WITHOUT ROWID;

-- Running counts of the swipes in counted sessions, which the triggers keep true.
CREATE TABLE total (swipes INTEGER NOT NULL);
INSERT INTO total VALUES (0);
CREATE TABLE coverage (
  prompt_set INTEGER NOT NULL,
  item INTEGER NOT NULL,
  swipes INTEGER NOT NULL,
  PRIMARY KEY (prompt_set, item)
) WITHOUT ROWID;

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
)sql";

// sessions.excluded becomes a derived column. Assigning to sessions.verdict recomputes it.
constexpr std::string_view kVersion2 = R"sql(
ALTER TABLE documents ADD COLUMN is_trial INTEGER NOT NULL DEFAULT 0;
UPDATE documents SET is_trial = 1
  WHERE kind = 'consent' AND CASE WHEN json_valid(text) THEN json_type(text, '$.trial') = 'true' END;
ALTER TABLE sessions ADD COLUMN verdict INTEGER;
-- By hash, so that an exclusion outlasts the expiry of the donor's sessions.
CREATE TABLE excluded_donors (hash TEXT PRIMARY KEY) WITHOUT ROWID;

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

UPDATE sessions SET verdict = excluded;
)sql";

// Studies with conditions. Every new column is NULL in the sessions and swipes of other studies.
constexpr std::string_view kVersion3 = R"sql(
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
ALTER TABLE sessions ADD COLUMN participant INTEGER REFERENCES participants;
ALTER TABLE sessions ADD COLUMN condition_index INTEGER;
CREATE INDEX sessions_by_participant ON sessions (participant);
ALTER TABLE swipes ADD COLUMN block INTEGER;
ALTER TABLE swipes ADD COLUMN trial_index INTEGER;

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

-- Omits a participant if the operator has excluded the donor, or all of the sessions.
CREATE VIEW included_participants AS
  SELECT participants.*,
         EXISTS (SELECT 1 FROM sessions WHERE participant = participants.id) AS has_session
  FROM participants JOIN donors ON donors.id = donor
  WHERE hash NOT IN excluded_donors
    AND (SELECT min(excluded IS 1) FROM sessions WHERE participant = participants.id) IS NOT 1;
)sql";

constexpr std::array kSteps{kVersion1, kVersion2, kVersion3};

}  // namespace

std::span<const std::string_view> getMigrationScripts() { return kSteps; }

}  // namespace anyswipe::collector
