-- Times, receipts, money and durations; a record of loads that rests on the rows themselves;
-- totals as a cache, which tally fills as it upgrades a file; and the views over the rows.
--
-- Triggers use upserts, never OR IGNORE: the conflict clause of the user's own statement would override that.

-- +goose Up
PRAGMA user_version = 9;

ALTER TABLE sales ADD time /* HH:MM:SS; NULL if unknown */ TEXT;
ALTER TABLE sales ADD receipt /* as the till wrote it */ TEXT;
ALTER TABLE sales ADD cents /* the row's revenue, in hundredths */ INTEGER;
ALTER TABLE diary ADD time /* the start, as HH:MM:SS; NULL if unknown */ TEXT;
ALTER TABLE diary ADD activity_id /* as the watch or service wrote it */ TEXT;
ALTER TABLE diary ADD seconds /* the duration */ INTEGER;
ALTER TABLE visits ADD time /* HH:MM:SS; NULL if unknown */ TEXT;

CREATE TABLE tally_versions (
  -- Each file as a load saw it, also one that changed nothing. A source is the versions of one export.
  id          INTEGER PRIMARY KEY,
  table_name  TEXT NOT NULL,
  source      INTEGER NOT NULL,           -- the id of its source's first version
  joined      TEXT NOT NULL DEFAULT '{}', -- the versions that it brought into that source, each with its source before
  load_id     INTEGER NOT NULL DEFAULT 0, -- 0 if it changed nothing
  first_id    INTEGER NOT NULL DEFAULT 1, -- the rows that the load added have ids from first_id
  last_id     INTEGER NOT NULL DEFAULT 0, -- to last_id
  -- Where it came from, and how it was read.
  path        TEXT NOT NULL,              -- '' for standard input
  name        TEXT NOT NULL,              -- --source, case-folded
  sets        TEXT NOT NULL,              -- --set, a line each
  filters     TEXT NOT NULL,              -- --where, a line each
  sheet       TEXT NOT NULL,
  reading     INTEGER NOT NULL DEFAULT 0, -- digest of the other flags; 0 if it was read before format 9
  -- Its bytes, without any gzip.
  size        INTEGER NOT NULL DEFAULT 0, -- 0 until it is known
  digest      INTEGER NOT NULL DEFAULT 0, -- xxh3
  head        INTEGER NOT NULL DEFAULT 0, -- xxh3 of its first row's line
  last_line   INTEGER NOT NULL DEFAULT 0, -- of its last row that had a line end
  unended     TEXT NOT NULL DEFAULT '',   -- the row after that, if there is one, as JSON
  -- Its rows.
  rows        INTEGER NOT NULL,
  undated     INTEGER NOT NULL,
  first       INTEGER NOT NULL,           -- YYYYMMDDHHMM of the earliest; 0 if none has a date
  last        INTEGER NOT NULL,           -- and of the latest; 9999 is the end of a day
  in_order    INTEGER NOT NULL DEFAULT 1, -- 1 if their dates only rise, or only fall
  is_log      INTEGER NOT NULL DEFAULT 0, -- 1 if they are a web server's requests
  rows_digest INTEGER NOT NULL DEFAULT 0, -- digest of them in any order
  only_who    INTEGER NOT NULL DEFAULT 0, -- digest of their kiosk or runner, if they have just one
  first_row   INTEGER NOT NULL DEFAULT 0  -- digest of the first, without its kiosk or runner
) STRICT;

CREATE INDEX tally_versions_by_span ON tally_versions (table_name, last, first);
CREATE INDEX tally_versions_by_source ON tally_versions (source);
CREATE INDEX tally_versions_by_place ON tally_versions (source, path);
CREATE INDEX tally_versions_by_load ON tally_versions (load_id);
CREATE INDEX tally_versions_by_path ON tally_versions (path);
CREATE INDEX tally_versions_by_head ON tally_versions (head);
CREATE INDEX tally_versions_by_digest ON tally_versions (digest);

CREATE TABLE tally_originals (
  -- Each loaded row that was edited or deleted by hand, as its file had it. Later exports are compared with this.
  load_id INTEGER NOT NULL,
  row_id  INTEGER NOT NULL,
  columns TEXT NOT NULL, -- a JSON object
  PRIMARY KEY (load_id, row_id)
) STRICT, WITHOUT ROWID;

CREATE TABLE tally_undo (
  -- The rows that each load changed or took back, as they were before. `tally unload` restores them.
  load_id    INTEGER NOT NULL REFERENCES loads ON DELETE CASCADE,
  from_load  INTEGER NOT NULL, -- the row's own load_id
  row_id     INTEGER NOT NULL, -- and its id
  taken_back INTEGER NOT NULL, -- 0 if it was only changed
  columns    TEXT,             -- a JSON object, with a blob as [hexadecimal]; NULL if the row had been deleted by hand
  original   TEXT,             -- what tally_originals had for it
  PRIMARY KEY (load_id, from_load, row_id)
) STRICT, WITHOUT ROWID;

CREATE TABLE tally_entries (
  -- The flavors and titles that each load listed. The latest that is not dropped stands.
  load_id    INTEGER NOT NULL, -- 0 for a page that was added by hand
  table_name TEXT NOT NULL,
  entry      TEXT NOT NULL,    -- a flavor, case-folded, or a page's code
  text       TEXT NOT NULL,    -- the flavor as listed, or the title
  dropped_by INTEGER,          -- the load of a later list that lacks it
  PRIMARY KEY (load_id, entry)
) STRICT, WITHOUT ROWID;

CREATE INDEX tally_entries_by_entry ON tally_entries (table_name, entry);

CREATE TABLE tally_files (
  -- The files of each source in tally.toml, as they were when last read.
  source     TEXT NOT NULL,    -- its name, case-folded
  file       TEXT NOT NULL,    -- relative to tally.toml
  size       INTEGER NOT NULL,
  modified   INTEGER NOT NULL, -- in Unix nanoseconds; 0 if that was too recent to show a further change
  digest     INTEGER NOT NULL, -- xxh3 of its bytes
  settings   INTEGER NOT NULL, -- digest of the keys that it was read with; 0 if it was read before format 9
  records    INTEGER NOT NULL,
  load_id    INTEGER NOT NULL, -- the load that it made, or the last one that held its rows, or 0
  first_load INTEGER NOT NULL, -- it is read again if a load from first_load
  last_load  INTEGER NOT NULL, -- to last_load is undone
  who        TEXT NOT NULL,    -- the kiosk or runner that its path or keys gave it, or ''
  failure    TEXT NOT NULL,    -- why it was refused, or ''
  PRIMARY KEY (source, file)
) STRICT, WITHOUT ROWID;

CREATE TABLE tally_outputs (
  -- The outputs that update has written, which it therefore never takes for input.
  file TEXT NOT NULL PRIMARY KEY -- relative to tally.toml
) STRICT, WITHOUT ROWID;

-- +goose StatementBegin
CREATE TRIGGER tally_sales_edited BEFORE UPDATE OF kiosk, flavor, scoops, date, time, receipt, cents, id, load_id ON sales
WHEN OLD.load_id IS NOT NULL BEGIN
  INSERT INTO tally_originals VALUES (OLD.load_id, OLD.id, json_object(
    'kiosk', OLD.kiosk, 'flavor', OLD.flavor, 'scoops', OLD.scoops, 'date', OLD.date,
    'time', OLD.time, 'receipt', OLD.receipt, 'cents', OLD.cents
  )) ON CONFLICT DO NOTHING;
END;
-- +goose StatementEnd

-- +goose StatementBegin
CREATE TRIGGER tally_sales_removed BEFORE DELETE ON sales
WHEN OLD.load_id IS NOT NULL BEGIN
  INSERT INTO tally_originals VALUES (OLD.load_id, OLD.id, json_object(
    'kiosk', OLD.kiosk, 'flavor', OLD.flavor, 'scoops', OLD.scoops, 'date', OLD.date,
    'time', OLD.time, 'receipt', OLD.receipt, 'cents', OLD.cents
  )) ON CONFLICT DO NOTHING;
END;
-- +goose StatementEnd

-- +goose StatementBegin
CREATE TRIGGER tally_diary_edited BEFORE UPDATE OF runner, type, distance, date, time, activity_id, seconds, id, load_id ON diary
WHEN OLD.load_id IS NOT NULL BEGIN
  INSERT INTO tally_originals VALUES (OLD.load_id, OLD.id, json_object(
    'runner', OLD.runner, 'type', OLD.type, 'distance', OLD.distance, 'date', OLD.date,
    'time', OLD.time, 'activity_id', OLD.activity_id, 'seconds', OLD.seconds
  )) ON CONFLICT DO NOTHING;
END;
-- +goose StatementEnd

-- +goose StatementBegin
CREATE TRIGGER tally_diary_removed BEFORE DELETE ON diary
WHEN OLD.load_id IS NOT NULL BEGIN
  INSERT INTO tally_originals VALUES (OLD.load_id, OLD.id, json_object(
    'runner', OLD.runner, 'type', OLD.type, 'distance', OLD.distance, 'date', OLD.date,
    'time', OLD.time, 'activity_id', OLD.activity_id, 'seconds', OLD.seconds
  )) ON CONFLICT DO NOTHING;
END;
-- +goose StatementEnd

-- +goose StatementBegin
CREATE TRIGGER tally_visits_edited BEFORE UPDATE OF page_code, visit_id, views, date, time, id, load_id ON visits
WHEN OLD.load_id IS NOT NULL BEGIN
  INSERT INTO tally_originals VALUES (OLD.load_id, OLD.id, json_object(
    'page_code', OLD.page_code, 'visit_id', OLD.visit_id, 'views', OLD.views, 'date', OLD.date,
    'time', OLD.time
  )) ON CONFLICT DO NOTHING;
END;
-- +goose StatementEnd

-- +goose StatementBegin
CREATE TRIGGER tally_visits_removed BEFORE DELETE ON visits
WHEN OLD.load_id IS NOT NULL BEGIN
  INSERT INTO tally_originals VALUES (OLD.load_id, OLD.id, json_object(
    'page_code', OLD.page_code, 'visit_id', OLD.visit_id, 'views', OLD.views, 'date', OLD.date,
    'time', OLD.time
  )) ON CONFLICT DO NOTHING;
END;
-- +goose StatementEnd

-- Each load becomes a version. A copy made by the shell's .clone may lack its row of load_prints.
INSERT INTO tally_versions (id, table_name, source, load_id, first_id, last_id, path, name, sets, filters, sheet,
                            digest, head, unended, rows, undated, first, last, is_log)
WITH flags AS MATERIALIZED (
  SELECT load_id, substr(value, 3, instr(value, ' ') - 3) AS flag, substr(value, instr(value, ' ') + 1) AS given
  FROM load_prints, json_each(nullif(scope, ''))
), scopes AS MATERIALIZED (
  SELECT load_id,
         group_concat(given || char(10), '') FILTER (WHERE flag = 'set' AND instr(given, '=') < length(given)) AS sets,
         group_concat(given || char(10), '') FILTER (WHERE flag = 'where') AS filters,
         max(given) FILTER (WHERE flag = 'sheet') AS sheet
  FROM flags
  GROUP BY load_id
), unprinted AS MATERIALIZED (
  SELECT load_id, min(id) AS first_row, max(id) AS last_row
  FROM (SELECT id, load_id FROM sales UNION ALL SELECT id, load_id FROM diary UNION ALL SELECT id, load_id FROM visits)
  WHERE (SELECT count(*) FROM loads) > (SELECT count(*) FROM load_prints)
  GROUP BY load_id
), heads AS MATERIALIZED (
  -- The first eight bytes of head_text, which are little-endian.
  SELECT load_id, sum(instr('123456789ABCDEF', substr(hex(head_text), key + 1, 1)) << 4 * value) AS head
  FROM load_prints, json_each('[1, 0, 3, 2, 5, 4, 7, 6, 9, 8, 11, 10, 13, 12, 15, 14]')
  WHERE length(head_text) >= 8
  GROUP BY load_id
)
SELECT loads.id, table_name, coalesce(family, series, loads.id), loads.id,
       coalesce(load_prints.first_row, unprinted.first_row, 1), coalesce(load_prints.last_row, unprinted.last_row, 0),
       iif(file = '-', '', file), coalesce(name, ''),
       iif(format = 'counted', '', coalesce(sets, '')), iif(format = 'counted', '', coalesce(filters, '')),
       iif(format = 'xlsx', coalesce(sheet, ''), ''),
       coalesce(bytes, 0), coalesce(heads.head, 0), iif(open_line > 0, '{}', ''),
       coalesce(records, rows + left_out), iif(first_date IS NULL, coalesce(records, rows + left_out), 0),
       coalesce(replace(first_date, '-', '') * 10000, 0), coalesce(replace(last_date, '-', '') * 10000 + 9999, 0),
       format IN ('log', 'w3c')
FROM loads
LEFT JOIN load_prints ON load_prints.load_id = loads.id
LEFT JOIN load_sources ON load_sources.load_id = loads.id
LEFT JOIN scopes ON scopes.load_id = loads.id
LEFT JOIN unprinted ON unprinted.load_id = loads.id
LEFT JOIN heads ON heads.load_id = loads.id;

-- A load that left rows out because of another is of the same source.
WITH RECURSIVE links AS MATERIALIZED (
  SELECT DISTINCT max(later.source, earlier.source) AS high, min(later.source, earlier.source) AS low
  FROM load_needs
  JOIN tally_versions AS later ON later.id = load_needs.load_id
  JOIN tally_versions AS earlier ON earlier.id = load_needs.needs
  WHERE later.source <> earlier.source
), linked (source, root) AS (
  SELECT low, low FROM links WHERE low NOT IN (SELECT high FROM links)
  UNION
  SELECT high, root FROM linked JOIN links ON low = source
  UNION
  SELECT low, root FROM linked JOIN links ON high = source AND low > root
)
UPDATE tally_versions SET source = roots.root
FROM (SELECT source, min(root) AS root FROM linked GROUP BY source) AS roots
WHERE roots.source = tally_versions.source;

INSERT INTO tally_versions (table_name, source, path, name, sets, filters, sheet, rows, undated, first, last, is_log)
SELECT table_name, source, seen.file, seen.name, sets, filters, sheet, records, iif(first_date IS NULL, records, 0),
       coalesce(replace(first_date, '-', '') * 10000, 0), coalesce(replace(last_date, '-', '') * 10000 + 9999, 0), is_log
FROM load_sightings AS seen
JOIN tally_versions ON id = seen.load_id;

INSERT INTO tally_undo SELECT load_id, from_load, row_id, 1, columns, NULL FROM load_taken;

INSERT INTO tally_entries
SELECT load_id, 'flavors', key, coalesce((SELECT min(name) FROM names WHERE kind = 'flavor' AND names.key = load_flavors.key), key), NULL
FROM load_flavors;

INSERT OR REPLACE INTO tally_entries
SELECT coalesce(given_by, 0), 'pages', page_code, title, NULL FROM load_titles
UNION ALL
SELECT load_id, 'pages', page_code, title, NULL FROM pages WHERE load_id IS NOT NULL;

INSERT INTO tally_files
SELECT source, file, size, modified, bytes, 0, records, load_id, first_load, last_load, who, failure FROM load_files;

INSERT INTO tally_outputs SELECT file FROM load_outputs;

DROP TABLE load_outputs;
DROP TABLE load_files;
DROP TABLE load_taken;
DROP TABLE load_sightings;
DROP TABLE load_marks;
DROP TABLE load_sources;
DROP TABLE load_titles;
DROP TABLE load_flavors;
DROP TABLE load_needs;
DROP TABLE load_records;
DROP TABLE load_prints;
DROP INDEX IF EXISTS loads_by_days;
DROP INDEX IF EXISTS loads_by_file;

CREATE TABLE tally_names (
  -- Each spelling in use. Those with one key are one name.
  kind    TEXT NOT NULL,    -- kiosk, flavor, runner or type. Under word are the words and pairs that
                            -- name_rules excludes, and under sport the types that tally has made an alias for.
  name    TEXT NOT NULL,
  key     TEXT NOT NULL,    -- case-folded, in one normal form, singly spaced
  by_hand INTEGER NOT NULL, -- 1 if an edit brought it. Until tally's next write, its key is folded only in ASCII.
  PRIMARY KEY (kind, name)
) STRICT, WITHOUT ROWID;

CREATE INDEX tally_names_by_key ON tally_names (kind, key, by_hand);

CREATE TABLE IF NOT EXISTS names (kind, name, key, by_hand);
INSERT INTO tally_names SELECT kind, name, key, by_hand FROM names;

-- Dropping a table or view drops its triggers too.
DROP TRIGGER IF EXISTS sales_inserted;
DROP TRIGGER IF EXISTS sales_updated;
DROP TRIGGER IF EXISTS sales_deleted;
DROP TRIGGER IF EXISTS sales_id_is_free;
DROP TRIGGER IF EXISTS sales_id_is_kept;
DROP TRIGGER IF EXISTS diary_inserted;
DROP TRIGGER IF EXISTS diary_updated;
DROP TRIGGER IF EXISTS diary_deleted;
DROP TRIGGER IF EXISTS diary_id_is_free;
DROP TRIGGER IF EXISTS diary_id_is_kept;
DROP TRIGGER IF EXISTS visits_inserted;
DROP TRIGGER IF EXISTS visits_updated;
DROP TRIGGER IF EXISTS visits_deleted;
DROP TRIGGER IF EXISTS visits_id_is_free;
DROP TRIGGER IF EXISTS visits_id_is_kept;
DROP TRIGGER IF EXISTS flavors_inserted;
DROP TRIGGER IF EXISTS flavors_updated;
DROP TRIGGER IF EXISTS flavors_deleted;
DROP TRIGGER IF EXISTS flavors_id_is_free;
DROP TRIGGER IF EXISTS flavors_id_is_kept;
DROP TRIGGER IF EXISTS pages_inserted;
DROP TRIGGER IF EXISTS pages_updated;
DROP TRIGGER IF EXISTS pages_deleted;
DROP TRIGGER IF EXISTS pages_id_is_free;
DROP TRIGGER IF EXISTS pages_id_is_kept;
DROP VIEW IF EXISTS flavor_ranking;
DROP VIEW IF EXISTS runner_averages;
DROP VIEW IF EXISTS bigram_counts;
DROP VIEW IF EXISTS tally_counted_names;
DROP VIEW IF EXISTS tally_name_ruled;
DROP VIEW IF EXISTS tally_name_change;
DROP VIEW IF EXISTS tally_block_change;
DROP VIEW IF EXISTS tally_flavor_sold;
DROP VIEW IF EXISTS tally_sales_change;
DROP VIEW IF EXISTS tally_diary_change;
DROP VIEW IF EXISTS tally_visits_change;
DROP TABLE IF EXISTS names;
DROP TABLE IF EXISTS ruled_names;
DROP TABLE IF EXISTS sales_totals;
DROP TABLE IF EXISTS flavor_totals;
DROP TABLE IF EXISTS sales_days;
DROP TABLE IF EXISTS diary_totals;
DROP TABLE IF EXISTS visit_totals;
DROP TABLE IF EXISTS page_bigrams;
DROP TABLE IF EXISTS pending_pages;
DROP TABLE IF EXISTS row_blocks;
DROP TABLE IF EXISTS tally_flavor_months;
DROP TABLE IF EXISTS tally_sales_months;
DROP TABLE IF EXISTS tally_diary_days;
DROP TABLE IF EXISTS tally_diary_months;
DROP TABLE IF EXISTS tally_visit_days;
DROP TABLE IF EXISTS tally_visit_months;

CREATE TABLE tally_cache (
  -- The tables from here to tally_bigrams are a cache of the five. Reports add what has been
  -- edited since it was summed, and tally's next write takes that in. This says how far it goes.
  table_name TEXT NOT NULL PRIMARY KEY,
  last_id    INTEGER NOT NULL, -- rows with a higher id are not summed
  stamp      INTEGER NOT NULL  -- of the schema. If anything is dropped, a trigger may have been, and reports read the rows.
) STRICT, WITHOUT ROWID;

CREATE TABLE tally_edits (
  -- Each row that has been touched since tally's last write, as it was summed.
  table_name TEXT NOT NULL,
  id         NOT NULL, -- the row's id, or a page's code
  first      TEXT,     -- kiosk, runner or page_code; NULL if the row is new
  second     TEXT,     -- flavor or type
  date       TEXT,
  time       TEXT,
  amount     INTEGER,  -- scoops, distance or views
  extra      INTEGER,  -- cents or seconds
  PRIMARY KEY (table_name, id)
) WITHOUT ROWID;

CREATE TABLE tally_blocks (
  -- Each run of 4,096 ids. A report on a period reads only the blocks that touch it, so no log needs an index on date.
  table_name TEXT NOT NULL,
  block      INTEGER NOT NULL, -- id >> 12
  rows       INTEGER NOT NULL,
  first_date TEXT,             -- no row is earlier
  last_date  TEXT,             -- no row is later
  by_day     INTEGER NOT NULL, -- 1 if its rows repeat enough to be summed by day and by kiosk, runner or page
  PRIMARY KEY (table_name, block)
) STRICT, WITHOUT ROWID;

CREATE TABLE tally_sales_totals (
  -- Sales, summed in several ways. Never add up rows that differ in parts.
  parts  INTEGER NOT NULL, -- what it is summed by: 1 kiosk + 2 flavor + 4 month + 8 day + 16 weekday + 32 hour
  span   TEXT NOT NULL,    -- '' for all time, YYYY-MM, YYYY-MM-DD, or a weekday from 1; then a space and any hour
  kiosk  TEXT NOT NULL,    -- '' for all
  flavor TEXT NOT NULL,    -- '' for all
  rows   INTEGER NOT NULL,
  scoops INTEGER NOT NULL,
  cents  INTEGER NOT NULL,
  priced INTEGER NOT NULL, -- rows that have cents
  PRIMARY KEY (parts, span, kiosk, flavor)
) STRICT, WITHOUT ROWID;

CREATE TABLE tally_diary_totals (
  -- Workouts, summed in the same ways.
  parts          INTEGER NOT NULL,
  span           TEXT NOT NULL,
  runner         TEXT NOT NULL,
  type           TEXT NOT NULL,
  rows           INTEGER NOT NULL,
  distance       INTEGER NOT NULL,
  seconds        INTEGER NOT NULL,
  measured       INTEGER NOT NULL, -- rows that have a distance
  paced          INTEGER NOT NULL, -- rows that have both a distance and a duration
  paced_distance INTEGER NOT NULL,
  paced_seconds  INTEGER NOT NULL,
  PRIMARY KEY (parts, span, type, runner) -- reports select by type, as by kiosk
) STRICT, WITHOUT ROWID;

CREATE TABLE tally_visits_totals (
  -- Visits, summed in the same ways.
  parts     INTEGER NOT NULL,
  span      TEXT NOT NULL,
  page_code TEXT NOT NULL,
  rows      INTEGER NOT NULL,
  views     INTEGER NOT NULL,
  PRIMARY KEY (parts, span, page_code)
) STRICT, WITHOUT ROWID;

CREATE INDEX tally_sales_totals_emptied ON tally_sales_totals (rows) WHERE rows = 0;
CREATE INDEX tally_diary_totals_emptied ON tally_diary_totals (rows) WHERE rows = 0;
CREATE INDEX tally_visits_totals_emptied ON tally_visits_totals (rows) WHERE rows = 0;

CREATE TABLE tally_bigrams (
  -- The pairs of neighbouring words in each page's title.
  first     TEXT NOT NULL,
  second    TEXT NOT NULL,
  page_code TEXT NOT NULL,
  times     INTEGER NOT NULL, -- positions in the title that hold this pair
  views     INTEGER NOT NULL, -- the page's, which saves the report a join
  PRIMARY KEY (first, second, page_code)
) STRICT, WITHOUT ROWID;

CREATE INDEX tally_bigrams_by_page ON tally_bigrams (page_code);

-- +goose StatementBegin
CREATE TRIGGER tally_sales_inserting BEFORE INSERT ON sales BEGIN
  -- Edits are noted BEFORE they are made, where no other trigger can hide them. An id of -1 is one yet to be chosen.
  SELECT RAISE(ABORT, 'this id is taken: use UPDATE to change a row') FROM sales WHERE id = NEW.id AND id <> -1;
  INSERT INTO tally_edits (table_name, id) SELECT 'sales', NEW.id WHERE NEW.id NOT IN (SELECT id FROM sales) ON CONFLICT DO NOTHING;
  INSERT INTO tally_names SELECT 'kiosk', NEW.kiosk, lower(trim(NEW.kiosk)), 1 WHERE NEW.kiosk <> '' ON CONFLICT DO NOTHING;
END;
-- +goose StatementEnd

-- +goose StatementBegin
CREATE TRIGGER tally_sales_updating BEFORE UPDATE ON sales BEGIN
  SELECT RAISE(ABORT, 'a row keeps its id') WHERE NEW.id IS NOT OLD.id;
  INSERT INTO tally_edits
  SELECT 'sales', OLD.id, OLD.kiosk, OLD.flavor, OLD.date, OLD.time, OLD.scoops, OLD.cents
  FROM tally_cache WHERE table_name = 'sales' AND OLD.id <= last_id
  ON CONFLICT DO NOTHING;
  INSERT INTO tally_names SELECT 'kiosk', NEW.kiosk, lower(trim(NEW.kiosk)), 1 WHERE NEW.kiosk <> '' ON CONFLICT DO NOTHING;
END;
-- +goose StatementEnd

-- +goose StatementBegin
CREATE TRIGGER tally_sales_deleting BEFORE DELETE ON sales BEGIN
  INSERT INTO tally_edits
  SELECT 'sales', OLD.id, OLD.kiosk, OLD.flavor, OLD.date, OLD.time, OLD.scoops, OLD.cents
  FROM tally_cache WHERE table_name = 'sales' AND OLD.id <= last_id
  ON CONFLICT DO NOTHING;
  -- SQLite gives out again any id above the highest that is left.
  UPDATE tally_cache SET last_id = coalesce((SELECT max(id) FROM sales WHERE id < OLD.id), 0)
  WHERE table_name = 'sales' AND last_id = OLD.id;
END;
-- +goose StatementEnd

-- +goose StatementBegin
CREATE TRIGGER tally_flavor_sold AFTER INSERT ON sales BEGIN
  -- A sale lists its flavor, unless some spelling of that is listed.
  INSERT INTO tally_names VALUES ('flavor', NEW.flavor, lower(trim(NEW.flavor)), 1) ON CONFLICT DO NOTHING;
  INSERT INTO flavors (name)
  SELECT NEW.flavor WHERE NOT EXISTS (
    SELECT 1 FROM tally_names AS sold JOIN tally_names AS same USING (kind, key) JOIN flavors ON flavors.name = same.name
    WHERE sold.kind = 'flavor' AND sold.name = NEW.flavor
  );
END;
-- +goose StatementEnd

-- +goose StatementBegin
CREATE TRIGGER tally_flavor_changed AFTER UPDATE OF flavor ON sales WHEN NEW.flavor <> OLD.flavor BEGIN
  INSERT INTO tally_names VALUES ('flavor', NEW.flavor, lower(trim(NEW.flavor)), 1) ON CONFLICT DO NOTHING;
  INSERT INTO flavors (name)
  SELECT NEW.flavor WHERE NOT EXISTS (
    SELECT 1 FROM tally_names AS sold JOIN tally_names AS same USING (kind, key) JOIN flavors ON flavors.name = same.name
    WHERE sold.kind = 'flavor' AND sold.name = NEW.flavor
  );
END;
-- +goose StatementEnd

-- +goose StatementBegin
CREATE TRIGGER tally_diary_inserting BEFORE INSERT ON diary BEGIN
  SELECT RAISE(ABORT, 'this id is taken: use UPDATE to change a row') FROM diary WHERE id = NEW.id AND id <> -1;
  INSERT INTO tally_edits (table_name, id) SELECT 'diary', NEW.id WHERE NEW.id NOT IN (SELECT id FROM diary) ON CONFLICT DO NOTHING;
  INSERT INTO tally_names SELECT 'runner', NEW.runner, lower(trim(NEW.runner)), 1 WHERE NEW.runner <> '' ON CONFLICT DO NOTHING;
  INSERT INTO tally_names SELECT 'type', NEW.type, lower(trim(NEW.type)), 1 WHERE NEW.type <> '' ON CONFLICT DO NOTHING;
END;
-- +goose StatementEnd

-- +goose StatementBegin
CREATE TRIGGER tally_diary_updating BEFORE UPDATE ON diary BEGIN
  SELECT RAISE(ABORT, 'a row keeps its id') WHERE NEW.id IS NOT OLD.id;
  INSERT INTO tally_edits
  SELECT 'diary', OLD.id, OLD.runner, OLD.type, OLD.date, OLD.time, OLD.distance, OLD.seconds
  FROM tally_cache WHERE table_name = 'diary' AND OLD.id <= last_id
  ON CONFLICT DO NOTHING;
  INSERT INTO tally_names SELECT 'runner', NEW.runner, lower(trim(NEW.runner)), 1 WHERE NEW.runner <> '' ON CONFLICT DO NOTHING;
  INSERT INTO tally_names SELECT 'type', NEW.type, lower(trim(NEW.type)), 1 WHERE NEW.type <> '' ON CONFLICT DO NOTHING;
END;
-- +goose StatementEnd

-- +goose StatementBegin
CREATE TRIGGER tally_diary_deleting BEFORE DELETE ON diary BEGIN
  INSERT INTO tally_edits
  SELECT 'diary', OLD.id, OLD.runner, OLD.type, OLD.date, OLD.time, OLD.distance, OLD.seconds
  FROM tally_cache WHERE table_name = 'diary' AND OLD.id <= last_id
  ON CONFLICT DO NOTHING;
  UPDATE tally_cache SET last_id = coalesce((SELECT max(id) FROM diary WHERE id < OLD.id), 0)
  WHERE table_name = 'diary' AND last_id = OLD.id;
END;
-- +goose StatementEnd

-- +goose StatementBegin
CREATE TRIGGER tally_visits_inserting BEFORE INSERT ON visits BEGIN
  SELECT RAISE(ABORT, 'this id is taken: use UPDATE to change a row') FROM visits WHERE id = NEW.id AND id <> -1;
  INSERT INTO tally_edits (table_name, id) SELECT 'visits', NEW.id WHERE NEW.id NOT IN (SELECT id FROM visits) ON CONFLICT DO NOTHING;
END;
-- +goose StatementEnd

-- +goose StatementBegin
CREATE TRIGGER tally_visits_updating BEFORE UPDATE ON visits BEGIN
  SELECT RAISE(ABORT, 'a row keeps its id') WHERE NEW.id IS NOT OLD.id;
  INSERT INTO tally_edits
  SELECT 'visits', OLD.id, OLD.page_code, NULL, OLD.date, OLD.time, OLD.views, NULL
  FROM tally_cache WHERE table_name = 'visits' AND OLD.id <= last_id
  ON CONFLICT DO NOTHING;
END;
-- +goose StatementEnd

-- +goose StatementBegin
CREATE TRIGGER tally_visits_deleting BEFORE DELETE ON visits BEGIN
  INSERT INTO tally_edits
  SELECT 'visits', OLD.id, OLD.page_code, NULL, OLD.date, OLD.time, OLD.views, NULL
  FROM tally_cache WHERE table_name = 'visits' AND OLD.id <= last_id
  ON CONFLICT DO NOTHING;
  UPDATE tally_cache SET last_id = coalesce((SELECT max(id) FROM visits WHERE id < OLD.id), 0)
  WHERE table_name = 'visits' AND last_id = OLD.id;
END;
-- +goose StatementEnd

-- +goose StatementBegin
CREATE TRIGGER tally_pages_inserting BEFORE INSERT ON pages BEGIN
  -- REPLACE deletes the row that has the id, and runs no trigger for it.
  INSERT INTO tally_edits (table_name, id)
  SELECT 'pages', NEW.page_code WHERE NEW.page_code NOT NULL UNION SELECT 'pages', page_code FROM pages WHERE id = NEW.id
  ON CONFLICT DO NOTHING;
END;
-- +goose StatementEnd

-- +goose StatementBegin
CREATE TRIGGER tally_pages_updating BEFORE UPDATE ON pages BEGIN
  INSERT INTO tally_edits (table_name, id)
  SELECT 'pages', NEW.page_code WHERE NEW.page_code NOT NULL UNION SELECT 'pages', page_code FROM pages WHERE id IN (OLD.id, NEW.id)
  ON CONFLICT DO NOTHING;
END;
-- +goose StatementEnd

-- +goose StatementBegin
CREATE TRIGGER tally_pages_deleting BEFORE DELETE ON pages BEGIN
  INSERT INTO tally_edits (table_name, id) VALUES ('pages', OLD.page_code) ON CONFLICT DO NOTHING;
END;
-- +goose StatementEnd

CREATE VIEW tally_spellings AS
  -- What each spelling counts as: the name as it is printed and its key, or NULL if it is excluded.
  -- It names each table as seldom as it can: SQLite allows a statement 1,000 such names, those in its views included.
  WITH unseen (kind, name) AS (
    SELECT 'flavor', flavors.name FROM flavors
    -- A table that was made again has no triggers to put its spellings in tally_names. Of any other, LIMIT reads no row.
    UNION SELECT * FROM (
      SELECT DISTINCT kinds.column1, iif(kinds.column1 = 'kiosk', sales.kiosk, sales.flavor) FROM sales, (VALUES ('kiosk'), ('flavor')) AS kinds
      LIMIT (SELECT count(*) - 1 FROM sqlite_schema WHERE name = 'tally_sales_inserting' AND tbl_name = 'sales'))
    UNION SELECT * FROM (
      SELECT DISTINCT kinds.column1, iif(kinds.column1 = 'runner', diary.runner, diary.type) FROM diary, (VALUES ('runner'), ('type')) AS kinds
      LIMIT (SELECT count(*) - 1 FROM sqlite_schema WHERE name = 'tally_diary_inserting' AND tbl_name = 'diary'))
    EXCEPT SELECT kind, name FROM tally_names
  ), ruled AS (
    SELECT own.*, flavors.id AS place, rule.final_name, iif(rule.kind IS NULL, own.key, rule.final_key) AS final_key
    FROM (SELECT * FROM tally_names UNION ALL SELECT kind, name, lower(trim(name)), 2 FROM unseen) AS own
    LEFT JOIN flavors ON own.kind = 'flavor' AND flavors.name = own.name
    LEFT JOIN name_rules AS rule ON rule.rowid = (
      SELECT rowid FROM name_rules
      WHERE kind = own.kind AND pattern IS NULL AND key = own.key OR kind = own.kind AND pattern > '' AND own.key GLOB pattern
      ORDER BY precedence DESC
    )
  )
  SELECT kind, name, place NOT NULL OR by_hand = 2 AS listed,
         first_value(iif(key = final_key, name, final_name))
           OVER (PARTITION BY kind, final_key ORDER BY key = final_key DESC, place NULLS LAST, by_hand, name) AS counts_as,
         final_key AS key
  FROM ruled;

CREATE VIEW clean_sales AS
  -- The rows of sales, with one spelling for each name and name_rules applied. For columns of your own, join sales by id.
  -- SQL folds only ASCII, so ÖST typed in by hand joins Öst at tally's next write. Reports join them at once.
  WITH names AS MATERIALIZED (SELECT kind, name, counts_as FROM tally_spellings)
  SELECT coalesce(kiosks.counts_as, sales.kiosk) AS kiosk, coalesce(sold.counts_as, sales.flavor) AS flavor,
         sales.scoops, sales.date, sales.time, sales.receipt, sales.cents, sales.id, sales.load_id
  FROM sales
  LEFT JOIN names AS kiosks ON kiosks.kind = 'kiosk' AND kiosks.name = sales.kiosk
  LEFT JOIN names AS sold ON sold.kind = 'flavor' AND sold.name = sales.flavor
  WHERE (kiosks.counts_as NOT NULL OR kiosks.name IS NULL) AND (sold.counts_as NOT NULL OR sold.name IS NULL);

CREATE VIEW clean_diary AS
  -- The same for diary. A distance of 0 is unknown, and so NULL.
  WITH names AS MATERIALIZED (SELECT kind, name, counts_as FROM tally_spellings)
  SELECT coalesce(runners.counts_as, diary.runner) AS runner, coalesce(types.counts_as, diary.type) AS type,
         nullif(diary.distance, 0) AS distance, diary.date, diary.time, diary.activity_id, diary.seconds, diary.id, diary.load_id
  FROM diary
  LEFT JOIN names AS runners ON runners.kind = 'runner' AND runners.name = diary.runner
  LEFT JOIN names AS types ON types.kind = 'type' AND types.name = diary.type
  WHERE (runners.counts_as NOT NULL OR runners.name IS NULL) AND (types.counts_as NOT NULL OR types.name IS NULL);

CREATE VIEW clean_visits AS
  -- The rows of visits, with name_rules applied.
  SELECT visits.visit_id, coalesce(rule.final_name, visits.page_code) AS page_code,
         visits.date, visits.views, visits.time, visits.id, visits.load_id
  FROM visits
  LEFT JOIN name_rules AS rule ON rule.rowid = (
    SELECT rowid FROM name_rules
    WHERE kind = 'page' AND pattern IS NULL AND key = visits.page_code OR kind = 'page' AND pattern > '' AND visits.page_code GLOB pattern
    ORDER BY precedence DESC
  )
  WHERE rule.final_name NOT NULL OR rule.kind IS NULL;

CREATE VIEW tally_pairs AS
  -- The pairs of words in the titles, less those that name_rules excludes.
  -- SQL cannot split a title, so one that was edited by hand is missing until tally's next write.
  WITH excluded AS (SELECT name FROM tally_names WHERE kind = 'word')
  SELECT first, second, page_code, times
  FROM tally_bigrams
  WHERE page_code IN (SELECT pages.page_code FROM pages) AND page_code NOT IN (SELECT id FROM tally_edits WHERE table_name = 'pages')
    AND first NOT IN excluded AND second NOT IN excluded AND first || ' ' || second NOT IN excluded
    AND NOT EXISTS (
      SELECT 1 FROM name_rules
      WHERE kind = 'word' AND pattern > '' AND (replace(first, '’', '''') GLOB pattern OR replace(second, '’', '''') GLOB pattern)
    );

CREATE VIEW flavor_ranking AS
  -- Every listed flavor by its scoops over all kiosks: top-flavors --all --top 0.
  WITH listed AS (
    SELECT DISTINCT counts_as AS flavor, key FROM tally_spellings WHERE kind = 'flavor' AND listed AND key NOT NULL
  ), sold AS (
    SELECT flavor, sum(scoops) AS scoops FROM clean_sales GROUP BY flavor
  )
  SELECT row_number() OVER (ORDER BY coalesce(scoops, 0) DESC, key) AS rank, flavor, coalesce(scoops, 0) AS scoops
  FROM listed
  LEFT JOIN sold USING (flavor)
  ORDER BY rank;

CREATE VIEW runner_averages AS
  -- The runners whose mean distance beats the mean of all entries: above-average --all.
  -- Distances are metres. The means are rounded for display, and compared exactly.
  WITH runners AS (
    SELECT runner, count(*) AS workouts, sum(distance) AS distance FROM clean_diary WHERE distance > 0 GROUP BY runner
  ), club AS (
    SELECT sum(workouts) AS entries, sum(distance) AS metres FROM runners
  )
  SELECT runner,
         workouts,
         distance,
         (distance / workouts * 100 + (distance % workouts * 200 + workouts) / (2 * workouts)) / 100.0 AS average,
         (metres / entries * 100 + (metres % entries * 200 + entries) / (2 * entries)) / 100.0 AS overall
  FROM runners, club
  LEFT JOIN (SELECT DISTINCT counts_as, key FROM tally_spellings WHERE kind = 'runner') ON counts_as = runner
  WHERE (distance / workouts, distance % workouts * entries) > (metres / entries, metres % entries * workouts)
  ORDER BY coalesce(key, lower(runner));

CREATE VIEW bigram_counts AS
  -- Every bigram of a visited page by its count: top-bigram --top 0.
  SELECT row_number() OVER (ORDER BY sum(times * views) DESC, first, second) AS rank, first, second, sum(times * views) AS count
  FROM (SELECT page_code, sum(views) AS views FROM clean_visits GROUP BY page_code)
  JOIN tally_pairs USING (page_code)
  WHERE views > 0
  GROUP BY first, second
  ORDER BY rank;

-- These comments in .schema name tables that are gone.
PRAGMA writable_schema = 1;
UPDATE sqlite_schema SET sql = replace(replace(replace(sql,
  '-- load_ tables;', '-- tally_ tables;'),
  '-- counted, csv, xlsx, json or log', '-- as --input names it'),
  'as names.key', 'as tally_names.key')
WHERE name IN ('loads', 'name_rules');
PRAGMA writable_schema = 0;
