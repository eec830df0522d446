-- What tells one source from another, what a refresh takes back, and what `tally update` remembers.

-- +goose Up
PRAGMA user_version = 6;

CREATE TABLE load_sources (
  -- Where a load's file came from. A load made in format 5 has no row here.
  load_id      INTEGER PRIMARY KEY REFERENCES loads ON DELETE CASCADE,
  family       INTEGER NOT NULL, -- the first load of its source
  name         TEXT NOT NULL,    -- its --source, case-folded, or ''
  who          TEXT,             -- hashes of its kiosks or runners, as a JSON array; NULL if they are many
  first_second INTEGER NOT NULL, -- the earliest time of day on its first date, or 0
  refreshed    INTEGER NOT NULL, -- 1 if it was a --refresh, which makes its --replace one too
  sparse       INTEGER NOT NULL, -- 1 if load_records has only the records that it added
  former       INTEGER NOT NULL  -- 1 if it continues a load of format 5, and has that format's hashes
) STRICT;

CREATE TABLE load_marks (
  -- The times of day and receipt numbers of the records in a row of load_records, if they have any.
  load_id  INTEGER NOT NULL REFERENCES loads ON DELETE CASCADE,
  position INTEGER NOT NULL,
  marks    BLOB NOT NULL, -- for each, 4 bytes of seconds and 4 of a hash, little-endian
  PRIMARY KEY (load_id, position)
) STRICT;

CREATE TABLE load_sightings (
  -- Files that changed nothing, because of load_id and any other load with a row of the same record_sum.
  load_id      INTEGER NOT NULL REFERENCES loads ON DELETE CASCADE,
  record_sum   INTEGER NOT NULL, -- these are as in loads, load_prints and load_sources
  file         TEXT NOT NULL,
  name         TEXT NOT NULL,
  scope        TEXT NOT NULL,
  records      INTEGER NOT NULL,
  head         BLOB NOT NULL,    -- the hash of its first record
  first_date   TEXT,
  last_date    TEXT,
  first_second INTEGER NOT NULL,
  PRIMARY KEY (load_id, record_sum, file, name, scope)
) STRICT, WITHOUT ROWID;

CREATE TABLE load_taken (
  -- The rows that each refresh took back, which `tally unload` restores.
  load_id   INTEGER NOT NULL REFERENCES loads ON DELETE CASCADE,
  from_load INTEGER NOT NULL, -- the row's own load_id
  row_id    INTEGER NOT NULL, -- and its id
  columns   TEXT NOT NULL,    -- the rest of it, as a JSON object; a blob is in hexadecimal, in an array
  PRIMARY KEY (load_id, from_load, row_id)
) STRICT, WITHOUT ROWID;

CREATE TABLE load_files (
  -- The files of each source in tally.toml, as they were when last read.
  source     TEXT NOT NULL,    -- its name, case-folded
  file       TEXT NOT NULL,    -- relative to tally.toml
  size       INTEGER NOT NULL,
  modified   INTEGER NOT NULL, -- in Unix nanoseconds; 0 if that was too recent to show a further change
  bytes      INTEGER NOT NULL, -- digest of its bytes
  settings   INTEGER NOT NULL, -- digest of the keys that it was read with
  records    INTEGER NOT NULL,
  load_id    INTEGER NOT NULL, -- the load that it made, or the chief one that held its rows, or 0
  first_load INTEGER NOT NULL, -- it is read again if a load from first_load
  last_load  INTEGER NOT NULL, -- to last_load is undone
  who        TEXT NOT NULL,    -- the kiosk or runner that its path or keys gave it, or ''
  failure    TEXT NOT NULL,    -- why it was refused, or ''
  PRIMARY KEY (source, file)
) STRICT, WITHOUT ROWID;

CREATE TABLE load_outputs (
  -- The outputs that update has written, which it therefore never takes for input.
  file TEXT NOT NULL PRIMARY KEY -- relative to tally.toml
) STRICT, WITHOUT ROWID;

CREATE INDEX loads_by_days ON loads (table_name, last_date, first_date);
CREATE INDEX load_prints_by_first_line ON load_prints (substr(head_text, 1, 8));

-- The sqlite3 shell's .clone drops a row with an empty blob, so one byte stands for none.
UPDATE load_prints
SET head = max(head, x'00'), tail = max(tail, x'00'), head_text = max(head_text, x'00'), open_text = max(open_text, x'00');
