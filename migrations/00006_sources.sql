-- What tells one source from another, and what a refresh takes back.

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

CREATE INDEX loads_by_days ON loads (table_name, last_date, first_date);
CREATE INDEX load_prints_by_first_line ON load_prints (substr(head_text, 1, 8));

-- The sqlite3 shell's .clone drops a row with an empty blob, so one byte stands for none.
UPDATE load_prints
SET head = max(head, x'00'), tail = max(tail, x'00'), head_text = max(head_text, x'00'), open_text = max(open_text, x'00');

-- A user's trigger may delete or change a new row before tally's has counted it,
-- so a total can pass through zero rows. It goes only when nothing at all is left.
DROP TRIGGER IF EXISTS sales_totals_emptied;
DROP TRIGGER IF EXISTS flavor_totals_emptied;
DROP TRIGGER IF EXISTS sales_days_emptied;
DROP TRIGGER IF EXISTS diary_totals_emptied;
DROP TRIGGER IF EXISTS visit_totals_changed;
DROP TRIGGER IF EXISTS row_blocks_emptied;

-- +goose StatementBegin
CREATE TRIGGER sales_totals_emptied AFTER UPDATE ON sales_totals WHEN NEW.rows = 0 AND NEW.scoops = 0 BEGIN
  DELETE FROM sales_totals WHERE flavor = NEW.flavor AND kiosk = NEW.kiosk;
END;
-- +goose StatementEnd

-- +goose StatementBegin
CREATE TRIGGER flavor_totals_emptied AFTER UPDATE ON flavor_totals WHEN NEW.rows = 0 AND NEW.scoops = 0 BEGIN
  DELETE FROM flavor_totals WHERE flavor = NEW.flavor;
END;
-- +goose StatementEnd

-- +goose StatementBegin
CREATE TRIGGER sales_days_emptied AFTER UPDATE ON sales_days WHEN NEW.rows = 0 AND NEW.scoops = 0 BEGIN
  DELETE FROM sales_days WHERE date = NEW.date AND flavor = NEW.flavor;
END;
-- +goose StatementEnd

-- +goose StatementBegin
CREATE TRIGGER diary_totals_emptied AFTER UPDATE ON diary_totals WHEN NEW.rows = 0 AND NEW.known = 0 AND NEW.distance = 0 BEGIN
  DELETE FROM diary_totals WHERE runner = NEW.runner AND type = NEW.type;
END;
-- +goose StatementEnd

-- +goose StatementBegin
CREATE TRIGGER visit_totals_changed AFTER UPDATE ON visit_totals BEGIN
  UPDATE page_bigrams SET views = NEW.views WHERE page_code = NEW.page_code;
END;
-- +goose StatementEnd

-- +goose StatementBegin
CREATE TRIGGER visit_totals_emptied AFTER UPDATE ON visit_totals WHEN NEW.rows = 0 AND NEW.views = 0 BEGIN
  DELETE FROM visit_totals WHERE page_code = NEW.page_code;
END;
-- +goose StatementEnd

-- +goose StatementBegin
CREATE TRIGGER row_blocks_emptied AFTER UPDATE ON row_blocks
WHEN NEW.rows = 0 AND NOT EXISTS (
  SELECT 1 FROM sales WHERE NEW.table_name = 'sales' AND id BETWEEN NEW.block << 12 AND (NEW.block << 12) + 4095
  UNION ALL
  SELECT 1 FROM diary WHERE NEW.table_name = 'diary' AND id BETWEEN NEW.block << 12 AND (NEW.block << 12) + 4095
  UNION ALL
  SELECT 1 FROM visits WHERE NEW.table_name = 'visits' AND id BETWEEN NEW.block << 12 AND (NEW.block << 12) + 4095
) BEGIN
  DELETE FROM row_blocks WHERE table_name = NEW.table_name AND block = NEW.block;
END;
-- +goose StatementEnd
