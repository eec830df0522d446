-- Totals as a cache, and the views over the rows. tally fills the cache as it upgrades a file.
--
-- Triggers use upserts, never OR IGNORE: the conflict clause of the user's own statement would override that.

-- +goose Up
PRAGMA user_version = 10;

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
  PRIMARY KEY (parts, span, runner, type)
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
  WITH unwatched (log) AS (
    -- A table that was made again has no triggers to put its spellings in tally_names.
    VALUES ('sales'), ('diary') EXCEPT SELECT tbl_name FROM sqlite_schema WHERE name GLOB 'tally_*_inserting'
  ), unseen (kind, name) AS (
    SELECT 'flavor', flavors.name FROM flavors
    UNION SELECT 'kiosk', sales.kiosk FROM unwatched CROSS JOIN sales WHERE unwatched.log = 'sales'
    UNION SELECT 'flavor', sales.flavor FROM unwatched CROSS JOIN sales WHERE unwatched.log = 'sales'
    UNION SELECT 'runner', diary.runner FROM unwatched CROSS JOIN diary WHERE unwatched.log = 'diary'
    UNION SELECT 'type', diary.type FROM unwatched CROSS JOIN diary WHERE unwatched.log = 'diary'
    EXCEPT SELECT kind, name FROM tally_names
  ), spellings AS MATERIALIZED (
    SELECT own.kind, own.name, own.key, flavors.id NOT NULL OR own.by_hand = 2 AS listed,
           first_value(own.name) OVER (PARTITION BY own.kind, own.key ORDER BY flavors.id NULLS LAST, own.by_hand, own.name) AS printed
    FROM (SELECT * FROM tally_names UNION ALL SELECT kind, name, lower(trim(name)), 2 FROM unseen) AS own
    LEFT JOIN flavors ON own.kind = 'flavor' AND flavors.name = own.name
  )
  SELECT own.kind, own.name, own.listed,
         iif(rule.kind IS NULL, own.printed, coalesce(target.printed, rule.final_name)) AS counts_as,
         iif(rule.kind IS NULL, own.key, rule.final_key) AS key
  FROM spellings AS own
  LEFT JOIN name_rules AS rule ON rule.rowid = (
    SELECT rowid FROM name_rules
    WHERE kind = own.kind AND pattern IS NULL AND key = own.key OR kind = own.kind AND pattern > '' AND own.key GLOB pattern
    ORDER BY precedence DESC
  )
  LEFT JOIN spellings AS target ON target.kind = own.kind AND target.key = rule.final_key AND target.name = target.printed;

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
