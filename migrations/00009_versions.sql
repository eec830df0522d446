-- Times, receipts, money and durations; and a record of loads that rests on the rows themselves.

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
