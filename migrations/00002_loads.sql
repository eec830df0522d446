-- What was loaded, kept so that a file is recognised and a load can be undone.

-- +goose Up
PRAGMA user_version = 2;

CREATE TABLE loads (
  -- One row per file that changed something. tally writes this table and the
  -- load_ tables; to take a load back, use `tally unload`.
  id         INTEGER PRIMARY KEY AUTOINCREMENT,
  table_name TEXT NOT NULL,
  file       TEXT NOT NULL,    -- absolute path, or - for standard input
  rows       INTEGER NOT NULL, -- rows added, or entries of a catalogue
  loaded_at  TEXT NOT NULL,    -- UTC, as 2026-03-01T09:30:00Z
  format     TEXT NOT NULL,    -- counted, csv, xlsx, json or log
  left_out   INTEGER NOT NULL, -- rows not added because earlier loads held them
  bad_rows   INTEGER NOT NULL, -- rows dropped by --skip-bad
  first_date TEXT,             -- the span of the file's dates
  last_date  TEXT,
  continues  INTEGER REFERENCES loads ON DELETE SET NULL, -- the load of this file before it grew
  query      TEXT              -- a counted file's kiosks or types, as a JSON array
) STRICT;

CREATE INDEX loads_by_file ON loads (file, table_name);
CREATE INDEX loads_by_continues ON loads (continues) WHERE continues IS NOT NULL;
CREATE INDEX loads_with_query ON loads (table_name) WHERE query IS NOT NULL;

CREATE TABLE load_prints (
  -- What a load's file is recognised by. A series is a load and the loads that
  -- continue it; these columns describe the whole file as this load saw it.
  load_id     INTEGER PRIMARY KEY REFERENCES loads ON DELETE CASCADE,
  series      INTEGER NOT NULL, -- the first load of the series
  scope       TEXT NOT NULL,    -- the --set, --where and --sheet flags, as JSON
  merged      INTEGER NOT NULL, -- 1 if this load was a merge, which makes its --replace one too
  first_row   INTEGER NOT NULL, -- this load's rows have ids from first_row
  last_row    INTEGER NOT NULL, -- to last_row
  records     INTEGER NOT NULL, -- how many records the file held
  head        BLOB NOT NULL,    -- hashes of its first 16 records
  tail        BLOB NOT NULL,    -- and of its last 16
  head_text   BLOB NOT NULL,    -- and of its first 16 as written, whatever the flags
  record_sum  INTEGER NOT NULL, -- digest of its records in any order
  value_sum   INTEGER NOT NULL, -- digest of the stored columns alone
  bytes       INTEGER NOT NULL, -- digest of its bytes
  catalogue   INTEGER,          -- digest of the flavors or pages that it listed
  open_line   INTEGER NOT NULL, -- the line of its last record if that had no line end, else 0
  open_text   BLOB NOT NULL,    -- that record as written; kept if a later load completed it
  open_entry  TEXT NOT NULL     -- and, in a catalogue, the flavor or page code read from it
) STRICT;

CREATE INDEX load_prints_by_series ON load_prints (series);
CREATE INDEX load_prints_by_catalogue ON load_prints (catalogue) WHERE catalogue IS NOT NULL;

CREATE TABLE load_records (
  -- The hashes of a series' records, in file order.
  series     INTEGER NOT NULL,
  position   INTEGER NOT NULL, -- of the first hash in this row, from 0
  load_id    INTEGER NOT NULL REFERENCES loads ON DELETE CASCADE,
  first_date TEXT,             -- the span of these records' dates; NULL if any is undated
  last_date  TEXT,
  hashes     BLOB NOT NULL,    -- 8 bytes each, little-endian; the lowest bit marks a record left out
  PRIMARY KEY (series, position)
) STRICT;

CREATE INDEX load_records_by_load ON load_records (load_id);

CREATE TABLE load_needs (
  -- load_id left rows out because the load `needs` holds them.
  load_id INTEGER NOT NULL REFERENCES loads ON DELETE CASCADE,
  needs   INTEGER NOT NULL REFERENCES loads,
  PRIMARY KEY (load_id, needs)
) STRICT, WITHOUT ROWID;

CREATE INDEX load_needs_by_needs ON load_needs (needs);

CREATE TABLE load_flavors (
  -- The flavors that each flavor list named.
  load_id INTEGER NOT NULL REFERENCES loads ON DELETE CASCADE,
  key     TEXT NOT NULL, -- as in names.key
  PRIMARY KEY (load_id, key)
) STRICT, WITHOUT ROWID;

CREATE TABLE load_titles (
  -- The titles that each load replaced, which `tally unload` puts back.
  load_id   INTEGER NOT NULL REFERENCES loads ON DELETE CASCADE,
  page_code TEXT NOT NULL,
  title     TEXT NOT NULL,
  given_by  INTEGER, -- the load that had given that title; NULL if added by hand
  PRIMARY KEY (load_id, page_code)
) STRICT, WITHOUT ROWID;
