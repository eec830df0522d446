-- What `tally update` remembers from one run to the next.

-- +goose Up
PRAGMA user_version = 8;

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
