-- The selected_ relations as views, so that the files in queries/ run in the sqlite3 shell.
--
-- Four things shape every view here.
--
-- * SQLite tests a WHERE that holds a subquery again for each row. So a part of a view that must not read its table is
--   turned off by LIMIT 0, and turned on by LIMIT -1.
-- * From 3.54, SQLite lets a statement name 1,000 tables. It counts those within a view or CTE each time that is named.
--   So each view names the others as seldom as it can.
-- * A user may add a column of any name to the five tables, so their columns are qualified wherever there is a join.
-- * A list of names has kind IN ('kiosk', 'kiosk'), and not =. From that, SQLite would expect so few names that it
--   would join them without an index, above all after ANALYZE.

-- +goose Up
PRAGMA user_version = 10;

------------------------------------------------------------------------------------------------------------------------
-- 1. Whether the totals are current
------------------------------------------------------------------------------------------------------------------------

CREATE TABLE tally_bookmark (
  -- Holds no row. tally makes it again after its triggers, so a trigger that follows it in sqlite_schema was made by
  -- someone else, and may have missed edits. A VACUUM or a restored dump also puts it before the triggers.
  unused INTEGER
) STRICT;

CREATE VIEW tally_triggers AS
  -- kept is 1 if the 14 triggers that follow edits have all stood since tally's last write: the bookmark comes last.
  SELECT count(*) = 14 + 1 AND max(rowid) = max(iif(name = 'tally_bookmark', rowid, 0)) AS kept
  FROM sqlite_schema
  WHERE name IN ('tally_bookmark', 'tally_flavor_sold', 'tally_flavor_changed')
     OR name IN (
       'tally_' || tbl_name || '_inserting', 'tally_' || tbl_name || '_updating', 'tally_' || tbl_name || '_deleting');

CREATE VIEW tally_current AS
  -- The tables whose totals are current: they have kept their triggers, and have no edit that is not summed.
  SELECT table_name
  FROM tally_cache, tally_triggers
  WHERE kept
    AND NOT EXISTS (SELECT 1 FROM tally_edits WHERE table_name = tally_cache.table_name)
    AND last_id >= coalesce(CASE table_name
      WHEN 'sales' THEN (SELECT max(id) FROM sales)
      WHEN 'diary' THEN (SELECT max(id) FROM diary)
      WHEN 'visits' THEN (SELECT max(id) FROM visits)
    END, 0);

------------------------------------------------------------------------------------------------------------------------
-- 2. Names, and the rows with the rules for names applied
------------------------------------------------------------------------------------------------------------------------

DROP VIEW IF EXISTS tally_spellings;
DROP VIEW IF EXISTS tally_pairs;
DROP VIEW IF EXISTS clean_sales;
DROP VIEW IF EXISTS clean_diary;

CREATE VIEW tally_spellings AS
  -- What each spelling counts as: the name as it is printed and its key, or NULL if it is excluded. Of the spellings
  -- of a name, one that flavors lists is printed before one that a load brought, and that before one typed in by hand.
  WITH met (kind, name, in_rows) AS (
    SELECT kind, name, 0 FROM tally_names
    UNION ALL
    SELECT 'flavor', name, 0 FROM flavors
    UNION ALL
    SELECT * FROM (
      SELECT DISTINCT 'kiosk', kiosk, 1 FROM sales UNION ALL
      SELECT DISTINCT 'flavor', flavor, 1 FROM sales UNION ALL
      SELECT DISTINCT 'runner', runner, 1 FROM diary UNION ALL
      SELECT DISTINCT 'type', type, 1 FROM diary
      -- The rows are read only if tally_names may lack a spelling, or an edit may have replaced one with another.
      LIMIT CASE
        WHEN NOT (SELECT kept FROM tally_triggers) THEN -1
        WHEN NOT EXISTS (SELECT 1 FROM tally_edits) THEN 0
        WHEN EXISTS (SELECT 1 FROM tally_names GROUP BY kind, key HAVING count(*) > 1) THEN -1
        ELSE 0
      END)
  ), own AS (
    SELECT met.*, coalesce(known.key, lower(trim(met.name))) AS key, known.by_hand, flavors.id AS place
    FROM met
    LEFT JOIN tally_names AS known USING (kind, name)
    LEFT JOIN flavors ON met.kind = 'flavor' AND flavors.name = met.name
  ), ruled AS (
    SELECT own.*, rule.final_name, iif(rule.kind IS NULL, own.key, rule.final_key) AS final_key
    FROM own
    LEFT JOIN name_rules AS rule ON rule.rowid = (
      SELECT rowid FROM name_rules
      WHERE kind = own.kind AND pattern IS NULL AND key = own.key
         OR kind = own.kind AND pattern > '' AND own.key GLOB pattern
      ORDER BY precedence DESC)
  )
  SELECT DISTINCT kind, name,
         -- A flavor that no trigger has met would have been listed by its sale.
         place NOT NULL OR by_hand IS NULL AS listed,
         first_value(iif(key = final_key, name, final_name)) OVER (
           PARTITION BY kind, final_key
           ORDER BY key = final_key DESC, place NULLS LAST, in_rows DESC, by_hand IS NOT 0, name
         ) AS counts_as,
         final_key AS key
  FROM ruled;

CREATE VIEW clean_sales AS
  -- The rows of sales, with one spelling for each name and name_rules applied. For your own columns, join sales by id.
  -- SQL folds only ASCII, so ÖST typed in by hand joins Öst at tally's next write. Reports join them at once.
  WITH changed AS MATERIALIZED (
    SELECT kind, name, counts_as FROM tally_spellings WHERE kind IN ('kiosk', 'flavor') AND counts_as IS NOT name
  )
  SELECT coalesce(kiosks.counts_as, sales.kiosk) AS kiosk, coalesce(sold.counts_as, sales.flavor) AS flavor,
         sales.scoops, sales.date, sales.time, sales.receipt, sales.cents, sales.id, sales.load_id
  FROM sales
  LEFT JOIN changed AS kiosks ON kiosks.kind = 'kiosk' AND kiosks.name = sales.kiosk
  LEFT JOIN changed AS sold ON sold.kind = 'flavor' AND sold.name = sales.flavor
  WHERE (kiosks.name IS NULL OR kiosks.counts_as NOT NULL) AND (sold.name IS NULL OR sold.counts_as NOT NULL);

CREATE VIEW clean_diary AS
  -- The rows of diary, with one spelling for each name and name_rules applied. A distance of 0 is unknown, and so NULL.
  WITH changed AS MATERIALIZED (
    SELECT kind, name, counts_as FROM tally_spellings WHERE kind IN ('runner', 'type') AND counts_as IS NOT name
  )
  SELECT coalesce(runners.counts_as, diary.runner) AS runner, coalesce(types.counts_as, diary.type) AS type,
         nullif(diary.distance, 0) AS distance, diary.date, diary.time, diary.activity_id, diary.seconds,
         diary.id, diary.load_id
  FROM diary
  LEFT JOIN changed AS runners ON runners.kind = 'runner' AND runners.name = diary.runner
  LEFT JOIN changed AS types ON types.kind = 'type' AND types.name = diary.type
  WHERE (runners.name IS NULL OR runners.counts_as NOT NULL) AND (types.name IS NULL OR types.counts_as NOT NULL);

CREATE VIEW tally_pairs AS
  -- The pairs of words in the titles, less those that name_rules excludes. SQL can split only a plain title, of ASCII
  -- letters, digits and spaces. Any other that was edited by hand is missing until tally's next write.
  WITH stale AS (
    SELECT pages.page_code, pages.title
    FROM tally_triggers
    CROSS JOIN pages
    WHERE (NOT tally_triggers.kept OR pages.page_code IN (SELECT id FROM tally_edits WHERE table_name = 'pages'))
      AND pages.title NOT GLOB '*[^A-Za-z0-9 ]*'
  ), pairs (first, second, page_code, times) AS (
    SELECT first, second, page_code, times
    FROM tally_bigrams
    WHERE page_code IN (
      SELECT page_code FROM pages
      EXCEPT SELECT page_code FROM stale
      EXCEPT SELECT id FROM tally_edits WHERE table_name = 'pages')
    UNION ALL
    SELECT lag(value) OVER (PARTITION BY page_code ORDER BY key), value, page_code, 1
    FROM stale, json_each('["' || replace(lower(title), ' ', '","') || '"]')
    WHERE value <> ''
  ), excluded AS (
    SELECT name FROM tally_names WHERE kind = 'word'
  )
  SELECT first, second, page_code, times
  FROM pairs
  WHERE first NOT NULL
    AND first NOT IN excluded AND second NOT IN excluded AND first || ' ' || second NOT IN excluded
    AND NOT EXISTS (
      SELECT 1 FROM name_rules
      WHERE kind = 'word' AND pattern > ''
        AND (replace(first, '’', '''') GLOB pattern OR replace(second, '’', '''') GLOB pattern));

------------------------------------------------------------------------------------------------------------------------
-- 3. What the relations are made from
--
-- A view whose name ends in _sums or _names reads the totals if they are current, and otherwise the rows. One that ends
-- in _rows has the same columns for single rows, and those that a flag can narrow by.
------------------------------------------------------------------------------------------------------------------------

CREATE VIEW tally_sales_sums AS
  -- Sales by kiosk and flavor, with name_rules applied.
  WITH sums (kiosk, flavor, scoops, cents) AS (
    SELECT kiosk, flavor,
           iif(thousandths % 1000 = 0, scoops + thousandths / 1000, (scoops * 1000 + thousandths) / 1000.0),
           iif(priced > 0, cents, NULL)
    FROM tally_sales_totals
    WHERE parts = 3 AND 'sales' IN tally_current
    UNION ALL
    SELECT * FROM (
      SELECT kiosk, flavor,
             -- Fractions are summed as whole thousandths, so that 0.1 and 0.2 make just 0.3.
             CASE
               WHEN typeof(sum(scoops)) <> 'real' THEN sum(scoops)
               WHEN sum(round(scoops * 1000)) % 1000 = 0 THEN CAST(round(sum(scoops)) AS INTEGER)
               ELSE sum(round(scoops * 1000)) / 1000
             END,
             sum(cents)
      FROM sales
      GROUP BY kiosk, flavor
      LIMIT iif('sales' IN tally_current, 0, -1))
  ), changed AS MATERIALIZED (
    SELECT kind, name, counts_as FROM tally_spellings WHERE kind IN ('kiosk', 'flavor') AND counts_as IS NOT name
  )
  SELECT coalesce(kiosks.counts_as, kiosk) AS kiosk, coalesce(sold.counts_as, flavor) AS flavor, scoops, cents
  FROM sums
  LEFT JOIN changed AS kiosks ON kiosks.kind = 'kiosk' AND kiosks.name = kiosk
  LEFT JOIN changed AS sold ON sold.kind = 'flavor' AND sold.name = flavor
  WHERE (kiosks.name IS NULL OR kiosks.counts_as NOT NULL) AND (sold.name IS NULL OR sold.counts_as NOT NULL);

CREATE VIEW tally_hour_rows AS
  -- The sales that have a date and a time.
  SELECT (strftime('%w', date) + 6) % 7 + 1 AS weekday, CAST(substr(time, 1, 2) AS INTEGER) AS hour, scoops, cents,
         kiosk, flavor, date
  FROM clean_sales
  WHERE date NOT NULL AND time GLOB '[0-9]*';

CREATE VIEW tally_hour_sums AS
  -- Sales by weekday and hour. Those totals are kept for each kiosk (parts 49), but cannot leave out a flavor.
  WITH totals (usable) AS (
    SELECT 'sales' IN tally_current
       AND NOT EXISTS (SELECT 1 FROM name_rules WHERE kind = 'flavor' AND final_key IS NULL)
  )
  SELECT CAST(substr(span, 1, 1) AS INTEGER) AS weekday, CAST(substr(span, 3) AS INTEGER) AS hour,
         iif(thousandths % 1000 = 0, scoops + thousandths / 1000, (scoops * 1000 + thousandths) / 1000.0) AS scoops,
         iif(priced > 0, cents, NULL) AS cents
  FROM tally_sales_totals
  WHERE parts = 49 AND (SELECT usable FROM totals)
    AND kiosk IN (SELECT name FROM tally_spellings WHERE kind = 'kiosk' AND counts_as NOT NULL)
  UNION ALL
  SELECT * FROM (
    SELECT weekday, hour, scoops, cents FROM tally_hour_rows LIMIT (SELECT iif(usable, 0, -1) FROM totals));

CREATE VIEW tally_day_sums AS
  -- Sales by date. Those totals are kept whole (parts 8) and for each flavor (parts 10), but cannot leave out a kiosk.
  WITH totals (usable) AS (
    SELECT 'sales' IN tally_current
       AND NOT EXISTS (SELECT 1 FROM name_rules WHERE kind = 'kiosk' AND final_key IS NULL)
  )
  SELECT span AS date,
         iif(thousandths % 1000 = 0, scoops + thousandths / 1000, (scoops * 1000 + thousandths) / 1000.0) AS scoops,
         iif(priced > 0, cents, NULL) AS cents
  FROM tally_sales_totals
  WHERE parts = iif(EXISTS (SELECT 1 FROM name_rules WHERE kind = 'flavor' AND final_key IS NULL), 10, 8)
    AND (parts = 8 OR flavor NOT IN (SELECT name FROM tally_spellings WHERE kind = 'flavor' AND counts_as IS NULL))
    AND (SELECT usable FROM totals)
  UNION ALL
  SELECT * FROM (SELECT date, scoops, cents FROM clean_sales LIMIT (SELECT iif(usable, 0, -1) FROM totals));

CREATE TABLE tally_orders (
  -- The sales that have a receipt, by day and spelling of the kiosk, less those of tally_omitted_flavors.
  -- Like the totals, it is a cache.
  date     TEXT NOT NULL,    -- '' if they have none
  kiosk    TEXT NOT NULL,
  first_id INTEGER NOT NULL, -- none has a lower id
  last_id  INTEGER NOT NULL, -- or a higher one
  rows     INTEGER NOT NULL,
  orders   INTEGER NOT NULL, -- the receipts that have a sale with a positive quantity
  cents    INTEGER NOT NULL,
  priced   INTEGER NOT NULL, -- rows that have cents
  is_stale INTEGER NOT NULL DEFAULT 0, -- 1 while a write has yet to count them again
  PRIMARY KEY (date, kiosk)
) STRICT, WITHOUT ROWID;

CREATE INDEX tally_orders_stale ON tally_orders (is_stale) WHERE is_stale;

CREATE TABLE tally_omitted_flavors (
  -- The spellings that were excluded at tally's last write. tally_orders holds only while just these are.
  flavor TEXT NOT NULL PRIMARY KEY
) STRICT, WITHOUT ROWID;

CREATE VIEW tally_order_rows AS
  -- The sales that have a receipt. orders is 1 for one that makes its receipt an order.
  SELECT kiosk, date, receipt, scoops > 0 AS orders, cents, flavor
  FROM clean_sales
  WHERE receipt <> '';

CREATE VIEW tally_order_sums AS
  -- Orders by kiosk and date. Those that are stored cannot leave out other flavors, or join two spellings on one day.
  WITH stored AS MATERIALIZED (
    SELECT counts_as AS kiosk, date, NULL AS receipt, orders, iif(priced > 0, cents, NULL) AS cents
    FROM tally_orders
    CROSS JOIN tally_spellings ON kind = 'kiosk' AND name = kiosk
    WHERE counts_as NOT NULL
  ), totals (usable) AS MATERIALIZED (
    SELECT 'sales' IN tally_current
       AND NOT EXISTS (
         SELECT 1
         FROM tally_names AS met
         LEFT JOIN name_rules AS rule ON rule.rowid = (
           SELECT rowid FROM name_rules
           WHERE kind = 'flavor' AND pattern IS NULL AND key = met.key
              OR kind = 'flavor' AND pattern > '' AND met.key GLOB pattern
           ORDER BY precedence DESC)
         WHERE met.kind = 'flavor'
           AND (rule.kind NOT NULL AND rule.final_key IS NULL) <> (met.name IN tally_omitted_flavors))
       AND NOT EXISTS (SELECT 1 FROM stored GROUP BY kiosk, date HAVING count(*) > 1)
  )
  SELECT * FROM stored WHERE (SELECT usable FROM totals)
  UNION ALL
  SELECT * FROM (
    SELECT kiosk, date, receipt, orders, cents FROM tally_order_rows LIMIT (SELECT iif(usable, 0, -1) FROM totals));

CREATE VIEW tally_diary_rows AS
  -- What each workout adds to the totals. It is paced if it has both a distance and a duration.
  SELECT runner, type,
         distance NOT NULL AS workouts,
         coalesce(distance, 0) AS distance,
         iif(seconds > 0, seconds, 0) AS seconds,
         iif(distance > 0 AND seconds > 0, 1, 0) AS paced_workouts,
         iif(distance > 0 AND seconds > 0, distance, 0) AS paced_distance,
         iif(distance > 0 AND seconds > 0, seconds, 0) AS paced_seconds,
         date
  FROM clean_diary;

CREATE VIEW tally_diary_sums AS
  -- Workouts by runner and type, with name_rules applied.
  SELECT runners.counts_as AS runner, types.counts_as AS type, measured AS workouts, distance, seconds,
         paced AS paced_workouts, paced_distance, paced_seconds
  FROM tally_diary_totals
  CROSS JOIN tally_spellings AS runners ON runners.kind = 'runner' AND runners.name = runner
  CROSS JOIN tally_spellings AS types ON types.kind = 'type' AND types.name = type
  -- SQLite expects ten rows of parts = 3, and for so few it would not index the spellings.
  WHERE parts BETWEEN 3 AND 3 AND 'diary' IN tally_current AND runners.counts_as NOT NULL AND types.counts_as NOT NULL
  UNION ALL
  SELECT * FROM (
    SELECT runner, type, workouts, distance, seconds, paced_workouts, paced_distance, paced_seconds
    FROM tally_diary_rows
    LIMIT iif('diary' IN tally_current, 0, -1));

CREATE TABLE tally_bests (
  -- The bests of all time among the workouts that have a distance, by spelling. Like the totals, it is a cache.
  runner   TEXT NOT NULL,
  type     TEXT NOT NULL,
  first_id INTEGER NOT NULL, -- none has a lower id
  last_id  INTEGER NOT NULL, -- or a higher one
  longest  INTEGER NOT NULL,
  pace     REAL,             -- the least that tally_best_rows gives
  is_stale INTEGER NOT NULL DEFAULT 0, -- 1 while a write has yet to find them again
  PRIMARY KEY (runner, type)
) STRICT, WITHOUT ROWID;

CREATE INDEX tally_bests_stale ON tally_bests (is_stale) WHERE is_stale;

CREATE VIEW tally_best_rows AS
  -- The workouts that have a distance. A sprint or a stray fix of the GPS would beat any real pace, and so has none.
  SELECT runner, type, distance AS longest,
         iif(distance >= 1000 AND seconds > 0, 1000.0 * seconds / distance, NULL) AS pace,
         date
  FROM clean_diary
  WHERE distance > 0;

CREATE VIEW tally_best_sums AS
  -- Bests by runner and type, with name_rules applied.
  WITH changed AS MATERIALIZED (
    SELECT kind, name, counts_as FROM tally_spellings WHERE kind IN ('runner', 'type') AND counts_as IS NOT name
  )
  SELECT coalesce(runners.counts_as, runner) AS runner, coalesce(types.counts_as, type) AS type, longest, pace
  FROM tally_bests
  LEFT JOIN changed AS runners ON runners.kind = 'runner' AND runners.name = runner
  LEFT JOIN changed AS types ON types.kind = 'type' AND types.name = type
  WHERE 'diary' IN tally_current
    AND (runners.name IS NULL OR runners.counts_as NOT NULL) AND (types.name IS NULL OR types.counts_as NOT NULL)
  UNION ALL
  SELECT * FROM (SELECT runner, type, longest, pace FROM tally_best_rows LIMIT iif('diary' IN tally_current, 0, -1));

CREATE VIEW tally_visit_sums AS
  -- Visits by page, with name_rules applied.
  WITH sums (page_code, views) AS (
    SELECT page_code, views FROM tally_visits_totals WHERE parts = 1 AND 'visits' IN tally_current
    UNION ALL
    SELECT * FROM (
      SELECT page_code, sum(views) FROM visits GROUP BY page_code LIMIT iif('visits' IN tally_current, 0, -1))
  )
  SELECT coalesce(rule.final_name, page_code) AS page_code, views
  FROM sums
  LEFT JOIN name_rules AS rule ON rule.rowid = (
    SELECT rowid FROM name_rules
    WHERE kind = 'page' AND pattern IS NULL AND key = page_code
       OR kind = 'page' AND pattern > '' AND page_code GLOB pattern
    ORDER BY precedence DESC)
  WHERE rule.kind IS NULL OR rule.final_name NOT NULL;

CREATE VIEW tally_kiosk_names AS
  -- Each spelling of a kiosk that has a sale.
  SELECT kiosk FROM tally_sales_totals WHERE parts = 1 AND 'sales' IN tally_current
  UNION ALL
  SELECT * FROM (SELECT DISTINCT kiosk FROM sales LIMIT iif('sales' IN tally_current, 0, -1));

CREATE VIEW tally_diary_names AS
  -- Each spelling of a runner or a type that has a workout. The other column may be ''.
  SELECT runner, type FROM tally_diary_totals WHERE parts IN (1, 2) AND 'diary' IN tally_current
  UNION ALL
  SELECT * FROM (SELECT DISTINCT runner, type FROM diary LIMIT iif('diary' IN tally_current, 0, -1));

------------------------------------------------------------------------------------------------------------------------
-- 4. The relations
--
-- A table or view of the user's keeps its name, hence IF NOT EXISTS. So no other view of tally's may read these.
-- --show-sql prints their text, with the selected rows in place of the view of section 3. That text runs beside the
-- user's CTEs, so it names only what starts with tally_.
------------------------------------------------------------------------------------------------------------------------

CREATE VIEW IF NOT EXISTS selected_sales AS
  -- A row of any selected_ view may stand for many, so use sum and never count(*).
  SELECT kiosk, flavor, scoops, cents
  FROM tally_sales_sums;

CREATE VIEW IF NOT EXISTS selected_hours AS
  -- The sales that have a date and a time. Weekday 1 is Monday.
  SELECT weekday, hour, scoops, cents
  FROM tally_hour_sums;

CREATE VIEW IF NOT EXISTS selected_days AS
  -- The sales that have a date.
  SELECT date, scoops, cents
  FROM tally_day_sums
  WHERE date NOT NULL;

CREATE VIEW IF NOT EXISTS selected_orders AS
  -- The sales that have a receipt. An order is a kiosk, date and receipt that has a sale with a positive quantity.
  SELECT kiosk, max(orders) AS orders, sum(cents) AS cents
  FROM tally_order_sums
  GROUP BY kiosk, date, receipt;

CREATE VIEW IF NOT EXISTS selected_diary AS
  -- workouts counts those that have a distance, in metres. The paced_ columns are of those that have a duration too.
  SELECT runner, type, workouts, distance, seconds, paced_workouts, paced_distance, paced_seconds
  FROM tally_diary_sums;

CREATE VIEW IF NOT EXISTS selected_club AS
  -- The same as selected_diary, but tally does not narrow it by --runner.
  SELECT runner, type, workouts, distance, seconds, paced_workouts, paced_distance, paced_seconds
  FROM tally_diary_sums;

CREATE VIEW IF NOT EXISTS selected_bests AS
  -- The workouts that have a distance. Use max(longest), which is in metres, and min(pace), in seconds for a kilometre.
  SELECT runner, type, longest, pace
  FROM tally_best_sums;

CREATE VIEW IF NOT EXISTS selected_visits AS
  -- The views of the pages, catalogued or not.
  SELECT page_code, views
  FROM tally_visit_sums;

CREATE VIEW IF NOT EXISTS selected_bigrams AS
  -- How often each pair of words in a title was seen.
  SELECT first, second, times * views AS count
  FROM (SELECT page_code, sum(views) AS views FROM tally_visit_sums GROUP BY page_code)
  JOIN tally_pairs USING (page_code)
  WHERE views > 0;

CREATE VIEW IF NOT EXISTS selected_flavors AS
  -- Each listed flavor once, with the key that it sorts by.
  SELECT DISTINCT counts_as AS flavor, key
  FROM tally_spellings
  WHERE kind IN ('flavor', 'flavor') AND key NOT NULL AND listed;

CREATE VIEW IF NOT EXISTS selected_kiosks AS
  -- Each kiosk once, with the key that it sorts by.
  SELECT DISTINCT counts_as AS kiosk, key
  FROM tally_spellings
  WHERE kind IN ('kiosk', 'kiosk') AND key NOT NULL AND name IN (SELECT kiosk FROM tally_kiosk_names);

CREATE VIEW IF NOT EXISTS selected_runners AS
  -- Each runner once, with the key that it sorts by.
  SELECT DISTINCT counts_as AS runner, key
  FROM tally_spellings
  WHERE kind IN ('runner', 'runner') AND key NOT NULL AND name IN (SELECT runner FROM tally_diary_names);

CREATE VIEW IF NOT EXISTS selected_types AS
  -- Each type of workout once, with the key that it sorts by.
  SELECT DISTINCT counts_as AS type, key
  FROM tally_spellings
  WHERE kind IN ('type', 'type') AND key NOT NULL AND name IN (SELECT type FROM tally_diary_names);

------------------------------------------------------------------------------------------------------------------------
-- 5. The three first reports, whole
------------------------------------------------------------------------------------------------------------------------

DROP VIEW IF EXISTS flavor_ranking;
DROP VIEW IF EXISTS runner_averages;
DROP VIEW IF EXISTS bigram_counts;

CREATE VIEW flavor_ranking AS
  -- Every listed flavor by its scoops over all kiosks: top-flavors --all --top 0.
  WITH listed AS (
    SELECT DISTINCT counts_as AS flavor, key
    FROM tally_spellings
    WHERE kind IN ('flavor', 'flavor') AND key NOT NULL AND listed
  ), sold AS (
    SELECT flavor,
           -- Fractions are summed as whole thousandths, so that 0.1 and 0.2 make just 0.3.
           CASE
             WHEN typeof(sum(scoops)) <> 'real' THEN sum(scoops)
             WHEN sum(round(scoops * 1000)) % 1000 = 0 THEN CAST(round(sum(scoops)) AS INTEGER)
             ELSE sum(round(scoops * 1000)) / 1000
           END AS scoops
    FROM tally_sales_sums
    GROUP BY flavor
  )
  SELECT row_number() OVER (ORDER BY coalesce(scoops, 0) DESC, key) AS rank, flavor, coalesce(scoops, 0) AS scoops
  FROM listed
  LEFT JOIN sold USING (flavor)
  ORDER BY rank;

CREATE VIEW runner_averages AS
  -- The runners whose mean distance beats the mean of all entries: above-average --all.
  -- Distances are metres. The means are rounded for display, and compared exactly.
  WITH runners AS (
    SELECT runner, sum(workouts) AS workouts, sum(distance) AS distance,
           sum(sum(workouts)) OVER () AS entries, sum(sum(distance)) OVER () AS metres
    FROM tally_diary_sums
    WHERE workouts > 0
    GROUP BY runner
  )
  SELECT runner,
         workouts,
         distance,
         (distance / workouts * 100 + (distance % workouts * 200 + workouts) / (2 * workouts)) / 100.0 AS average,
         (metres / entries * 100 + (metres % entries * 200 + entries) / (2 * entries)) / 100.0 AS overall
  FROM runners
  LEFT JOIN (SELECT DISTINCT counts_as, key FROM tally_spellings WHERE kind IN ('runner', 'runner'))
    ON counts_as = runner
  WHERE (distance / workouts, distance % workouts * entries) > (metres / entries, metres % entries * workouts)
  ORDER BY coalesce(key, lower(runner));

CREATE VIEW bigram_counts AS
  -- Every bigram of a visited page by its count: top-bigram --top 0.
  SELECT row_number() OVER (ORDER BY sum(times * views) DESC, first, second) AS rank, first, second,
         sum(times * views) AS count
  FROM (SELECT page_code, sum(views) AS views FROM tally_visit_sums GROUP BY page_code)
  JOIN tally_pairs USING (page_code)
  WHERE views > 0
  GROUP BY first, second
  ORDER BY rank;

------------------------------------------------------------------------------------------------------------------------
-- 6. Loading again
------------------------------------------------------------------------------------------------------------------------

CREATE TEMP TABLE tally_versions_before AS SELECT * FROM tally_versions;
DROP TABLE tally_versions;

CREATE TABLE tally_versions (
  -- Each file as a load saw it, also one that changed nothing.
  id            INTEGER PRIMARY KEY,
  table_name    TEXT NOT NULL,
  export        INTEGER NOT NULL,           -- the id of its export's first version
  joined        TEXT NOT NULL,              -- the versions that it brought into that export, each with its export before
  load_id       INTEGER NOT NULL,           -- 0 if it changed nothing
  first_id      INTEGER NOT NULL,           -- the rows that the load added have ids from first_id
  last_id       INTEGER NOT NULL,           -- to last_id
  -- Where it came from, and how it was read.
  path          TEXT NOT NULL,              -- '' for standard input
  source        TEXT NOT NULL,              -- --source, case-folded
  sets          TEXT NOT NULL,              -- --set, a line each
  filters       TEXT NOT NULL,              -- --where, a line each
  sheet         TEXT NOT NULL,
  site          TEXT NOT NULL DEFAULT '',   -- --site
  reading       INTEGER NOT NULL,           -- digest of the other flags; 0 if it was read before format 9
  is_vacated    INTEGER NOT NULL DEFAULT 0, -- 1 if the file had gone, and an output has taken its path
  -- Its layout.
  headers       INTEGER NOT NULL DEFAULT 0, -- digest of the set of its headers; 0 if it was read before format 10
  is_access_log INTEGER NOT NULL,           -- 1 if its rows are a web server's requests
  is_track      INTEGER NOT NULL,           -- 1 if they are a watch's tracks
  clock         TEXT NOT NULL,              -- how it gave its times: utc, local, mixed, or '' if that is not known
  distance_step REAL NOT NULL DEFAULT 0,    -- the most metres that the last digit of a distance stood for
  host          TEXT NOT NULL DEFAULT '',   -- that of the first page in a list that was loaded with no --site
  -- What it took a till's columns to mean. A basis is proof (its own), memory (another file's), guess, or ''.
  price_column   TEXT NOT NULL DEFAULT '',   -- the header of its prices, case-folded
  price_means    TEXT NOT NULL DEFAULT '',   -- whose money those are: item, row, or ''
  price_basis    TEXT NOT NULL DEFAULT '',
  refunds_basis  TEXT NOT NULL DEFAULT '',   -- a guess is that a refund has no row of its own
  refunded       INTEGER NOT NULL DEFAULT 0, -- the refunded sales that such a guess passed over
  refunded_first INTEGER NOT NULL DEFAULT 0, -- YYYYMMDDHHMM of the earliest of those
  refunded_last  INTEGER NOT NULL DEFAULT 0, -- and of the latest
  supersedes     INTEGER NOT NULL DEFAULT 0, -- the version that it has grown from or stands in place of
  -- Its bytes, without any gzip.
  size          INTEGER NOT NULL,           -- 0 until it is known
  digest        INTEGER NOT NULL,           -- xxh3
  head          INTEGER NOT NULL,           -- xxh3 of its first row's line
  last_line     INTEGER NOT NULL,           -- of its last row that had a line end
  unended       TEXT NOT NULL,              -- the row after that, if there is one, as JSON
  -- Its rows.
  rows          INTEGER NOT NULL,
  undated       INTEGER NOT NULL,
  first         INTEGER NOT NULL,           -- YYYYMMDDHHMM of the earliest; 0 if none has a date
  last          INTEGER NOT NULL,           -- and of the latest; 9999 is the end of a day
  in_order      INTEGER NOT NULL,           -- 1 if their dates only rise, or only fall
  identifiers   INTEGER NOT NULL DEFAULT 0, -- 1 if some have a time, plus 2 if some have a receipt or id
  has_seconds   INTEGER NOT NULL DEFAULT 0, -- 1 if some time is not a whole minute
  rows_digest   INTEGER NOT NULL,           -- digest of them in any order
  only_who      INTEGER NOT NULL,           -- digest of their kiosk or runner, if they have just one
  first_row     INTEGER NOT NULL,           -- digest of the first, without its kiosk or runner
  lacks         TEXT NOT NULL DEFAULT '',   -- digests of the runners whose rows were left out as forgotten, as JSON
  fingerprinted INTEGER NOT NULL DEFAULT 0  -- the kind of their fingerprints; 0 if they have none
) STRICT;

INSERT INTO tally_versions (id, table_name, export, joined, load_id, first_id, last_id, path, source, sets, filters, sheet,
                            reading, is_access_log, is_track, clock, size, digest, head, last_line, unended,
                            rows, undated, first, last, in_order, rows_digest, only_who, first_row)
WITH tracks AS MATERIALIZED (
  SELECT id FROM loads WHERE table_name = 'diary' AND format IN ('gpx', 'tcx', 'fit', 'zip')
)
SELECT id, table_name, source, joined, load_id, first_id, last_id, path, name, sets, filters, sheet,
       reading, is_log, load_id IN tracks, iif(load_id IN tracks, 'utc', ''), size, digest, head, last_line, unended,
       rows, undated, first, last, in_order, rows_digest, only_who, first_row
FROM temp.tally_versions_before;

DROP TABLE temp.tally_versions_before;

CREATE INDEX tally_versions_by_span ON tally_versions (table_name, fingerprinted, last, first);
CREATE INDEX tally_versions_by_export ON tally_versions (export);
CREATE INDEX tally_versions_by_export_and_span ON tally_versions (export, last, first);
CREATE INDEX tally_versions_by_place ON tally_versions (export, path);
CREATE INDEX tally_versions_by_load ON tally_versions (load_id);
CREATE INDEX tally_versions_by_path ON tally_versions (path);
CREATE INDEX tally_versions_by_head ON tally_versions (head);
CREATE INDEX tally_versions_by_digest ON tally_versions (digest);

CREATE TABLE tally_claims (
  -- The workouts and visits that separate exports have in common, as each export had them.
  -- A row that has claims stays for as long as one of them stands.
  from_load INTEGER NOT NULL, -- the row's own load_id
  row_id    INTEGER NOT NULL, -- and its id
  load_id   INTEGER NOT NULL, -- the load whose file had it so
  added_by  INTEGER NOT NULL REFERENCES loads ON DELETE CASCADE,
  ended_by  INTEGER REFERENCES loads ON DELETE SET NULL, -- the load that changed or dropped it; NULL while it stands
  date      TEXT,
  columns   TEXT NOT NULL,    -- a JSON object
  PRIMARY KEY (from_load, row_id, load_id, added_by)
) STRICT, WITHOUT ROWID;

CREATE INDEX tally_claims_by_load ON tally_claims (load_id, date);
CREATE INDEX tally_claims_by_adder ON tally_claims (added_by);
CREATE INDEX tally_claims_by_ender ON tally_claims (ended_by) WHERE ended_by IS NOT NULL;

CREATE TABLE tally_fingerprints (
  -- Digests of the rows of the files that came to a day which many exports share. A later file finds them by these.
  fingerprint INTEGER NOT NULL,
  version     INTEGER NOT NULL, -- the first in its export that had it
  PRIMARY KEY (fingerprint, version)
) STRICT, WITHOUT ROWID;

-- These find what the files with some headers have proved, and which were read by a guess.
CREATE INDEX tally_versions_by_price ON tally_versions (headers, price_column, price_basis) WHERE price_basis <> '';
CREATE INDEX tally_versions_by_prover ON tally_versions (headers, price_column, only_who) WHERE price_basis = 'proof';
CREATE INDEX tally_versions_by_refunds ON tally_versions (headers, refunds_basis) WHERE refunds_basis <> '';
CREATE INDEX tally_versions_by_superseded ON tally_versions (supersedes) WHERE supersedes <> 0;

CREATE TABLE tally_time_zone (
  -- The zone into which a load moves the times that a file gives in UTC. The first load that needs one records the
  -- machine's. You may change or delete the row, which moves no time that is already stored.
  id   INTEGER PRIMARY KEY CONSTRAINT there_is_one_zone CHECK (id = 1),
  name TEXT NOT NULL CONSTRAINT name_is_not_blank CHECK (name <> '') -- such as Europe/Berlin, or UTC
) STRICT;

------------------------------------------------------------------------------------------------------------------------
-- 7. Mending mistakes
------------------------------------------------------------------------------------------------------------------------

CREATE INDEX tally_versions_without_load ON tally_versions (export) WHERE load_id = 0;
CREATE INDEX tally_versions_with_lacks ON tally_versions (export) WHERE lacks <> '';
CREATE INDEX tally_entries_by_dropper ON tally_entries (dropped_by) WHERE dropped_by IS NOT NULL;

CREATE TABLE tally_forgotten (
  -- Digests of the names that `tally forget` has erased. Loads pass over the rows that have one.
  name   INTEGER PRIMARY KEY, -- of the name, case-folded
  words  INTEGER NOT NULL,    -- of its words run together, by which it is known in a path
  person INTEGER NOT NULL     -- the same for a name and its aliases
) STRICT;

CREATE TABLE tally_masks (
  -- The names of files and folders, and the values of flags, that hold a forgotten name.
  -- Other tables have [forgotten DIGEST] in the place of each.
  digest INTEGER PRIMARY KEY
) STRICT;

------------------------------------------------------------------------------------------------------------------------
-- 8. Categories
------------------------------------------------------------------------------------------------------------------------

CREATE TABLE tally_category_rules (
  -- What `tally category` was told. Change it with that command. name_categories shows the outcome.
  kind     TEXT NOT NULL, -- kiosk, flavor, runner, type or page
  name     TEXT NOT NULL, -- as typed; * matches any text
  category TEXT NOT NULL  -- as typed
) STRICT;

CREATE TABLE tally_category_matches (
  -- What follows from tally_category_rules and the aliases, for the names that reports print. Of the rows that match a name,
  -- the first decides.
  kind         TEXT NOT NULL,
  key          TEXT NOT NULL, -- a name, as tally_names.key has it
  pattern      TEXT,          -- key, for GLOB; NULL for a plain name
  category     TEXT NOT NULL, -- as it is printed
  category_key TEXT NOT NULL
) STRICT;

CREATE INDEX tally_category_matches_by_key ON tally_category_matches (kind, pattern, key);
CREATE INDEX tally_category_matches_by_category ON tally_category_matches (kind, category_key);

CREATE TABLE tally_stated_categories (
  -- The category that a till's file gave each flavor in its last sale, unless its export had said just that before.
  version      INTEGER NOT NULL REFERENCES tally_versions ON DELETE CASCADE,
  flavor_key   TEXT NOT NULL,    -- as tally_names.key has it
  sold_at      INTEGER NOT NULL, -- YYYYMMDDHHMM; for an undated sale, the latest that the flavor had then, or 0
  category     TEXT NOT NULL,
  category_key TEXT NOT NULL,
  replaced_by  INTEGER REFERENCES tally_versions ON DELETE SET NULL -- the version that stands in that file's place
) STRICT;

CREATE UNIQUE INDEX tally_stated_categories_by_flavor ON tally_stated_categories (flavor_key, sold_at, version);
CREATE INDEX tally_stated_categories_by_version ON tally_stated_categories (version);
CREATE INDEX tally_stated_categories_by_replacer ON tally_stated_categories (replaced_by) WHERE replaced_by NOT NULL;

CREATE VIEW tally_till_categories AS
  -- The latest category that a till gave each flavor or one of its aliases, by the key of the flavor that is printed.
  WITH latest AS (
    SELECT stated.*, iif(rule.kind IS NULL, flavor_key, rule.final_key) AS final_key
    FROM (SELECT DISTINCT key FROM tally_names WHERE kind = 'flavor') AS met
    CROSS JOIN tally_stated_categories AS stated ON stated.rowid = (
      SELECT rowid FROM tally_stated_categories
      WHERE flavor_key = met.key AND replaced_by IS NULL
      ORDER BY sold_at DESC, version DESC)
    LEFT JOIN name_rules AS rule ON rule.rowid = (
      SELECT rowid FROM name_rules
      WHERE kind = 'flavor' AND pattern IS NULL AND key = met.key
         OR kind = 'flavor' AND pattern > '' AND met.key GLOB pattern
      ORDER BY precedence DESC)
  ), placed AS (
    SELECT final_key, category_key,
           row_number() OVER (
             PARTITION BY final_key ORDER BY sold_at DESC, version DESC, flavor_key = final_key DESC, flavor_key
           ) AS place,
           first_value(category) OVER (PARTITION BY category_key ORDER BY sold_at DESC, version DESC, category) AS spelt
    FROM latest
  )
  -- A category is printed as a rule has it, or else as a till last did.
  SELECT final_key AS key,
         coalesce(
           (SELECT category FROM tally_category_matches WHERE kind = 'flavor' AND category_key = placed.category_key),
           spelt) AS category,
         category_key
  FROM placed
  WHERE place = 1 AND final_key NOT NULL;

CREATE VIEW name_categories AS
  -- Each name that has a category, as the clean_ and selected_ views spell it. Categories sort by category_key.
  WITH pages_met (page_code) AS (
    SELECT page_code FROM tally_visit_sums
    UNION
    SELECT iif(rule.kind IS NULL, pages.page_code, rule.final_name)
    FROM pages
    LEFT JOIN name_rules AS rule ON rule.rowid = (
      SELECT rowid FROM name_rules
      WHERE kind = 'page' AND pattern IS NULL AND key = pages.page_code
         OR kind = 'page' AND pattern > '' AND pages.page_code GLOB pattern
      ORDER BY precedence DESC)
  ), facts (kind, key, name, category, category_key) AS (
    SELECT DISTINCT kind, key, counts_as, NULL, NULL FROM tally_spellings
    UNION ALL
    SELECT 'page', page_code, page_code, NULL, NULL FROM pages_met
    UNION ALL
    SELECT 'flavor', key, NULL, category, category_key FROM tally_till_categories
  ), names AS (
    -- A join would read all that the tills said for each name, since SQLite expects too little of that to index it.
    -- From a GROUP BY it would expect too few names to index this view, wherever that is joined.
    SELECT kind, key, name, max(category) OVER same AS category, max(category_key) OVER same AS category_key
    FROM facts
    WINDOW same AS (PARTITION BY kind, key)
  )
  SELECT names.kind, names.name, coalesce(ruled.category, names.category) AS category,
         coalesce(ruled.category_key, names.category_key) AS category_key
  FROM names
  LEFT JOIN tally_category_matches AS ruled ON ruled.rowid = coalesce(
    (SELECT rowid FROM tally_category_matches WHERE kind = names.kind AND pattern IS NULL AND key = names.key),
    (SELECT min(rowid) FROM tally_category_matches WHERE kind = names.kind AND pattern > '' AND names.key GLOB pattern))
  WHERE names.name NOT NULL AND (ruled.kind NOT NULL OR names.category NOT NULL);

------------------------------------------------------------------------------------------------------------------------
-- 9. Fractions of a scoop
--
-- No stored row has to change, so sales gets its new definition in place, as "ALTER TABLE" in SQLite's manual describes.
-- That keeps its indexes and triggers too. If the user has altered the table, package upgrade changes their definition.
------------------------------------------------------------------------------------------------------------------------

PRAGMA writable_schema = ON;

-- +goose StatementBegin
UPDATE sqlite_schema
SET sql = 'CREATE TABLE sales (
  -- One row per sale. Identical rows are separate sales.
  -- No type of a STRICT table holds both 3 and 0.25 as they are, so a CHECK keeps each column to its type.
  -- All text sorts before the empty blob, which is several times quicker to test than typeof.
  kiosk   TEXT NOT NULL CONSTRAINT kiosk_is_not_blank CHECK (trim(kiosk) <> '''')
          CONSTRAINT kiosk_is_text CHECK (kiosk < x''''),
  flavor  TEXT NOT NULL CONSTRAINT flavor_is_not_blank CHECK (trim(flavor) <> '''')
          CONSTRAINT flavor_is_text CHECK (flavor < x''''),
  scoops  NUMERIC NOT NULL -- negative for a refund; an integer unless it has a fraction
          CONSTRAINT scoops_is_a_number_of_up_to_three_decimals
          CHECK (scoops = CAST(scoops AS INTEGER) OR (scoops = round(scoops * 1000) / 1000 AND abs(scoops) < 1e12)),
  date    TEXT CONSTRAINT date_is_yyyy_mm_dd CHECK (date IS date(date, ''+0 days'')), -- NULL if unknown
  id      INTEGER PRIMARY KEY,
  load_id INTEGER -- loads.id; NULL if added by hand
          CONSTRAINT load_id_is_integer CHECK (load_id = CAST(load_id AS INTEGER)),
  time    TEXT -- HH:MM:SS; NULL if unknown
          CONSTRAINT time_is_text CHECK (time < x''''),
  receipt TEXT -- as the till wrote it
          CONSTRAINT receipt_is_text CHECK (receipt < x''''),
  cents   INTEGER -- the row''s revenue, in hundredths
          CONSTRAINT cents_is_integer CHECK (cents = CAST(cents AS INTEGER))
)'
WHERE name = 'sales' AND sql = 'CREATE TABLE sales (
  -- One row per sale. Identical rows are separate sales.
  kiosk   TEXT NOT NULL CONSTRAINT kiosk_is_not_blank CHECK (trim(kiosk) <> ''''),
  flavor  TEXT NOT NULL CONSTRAINT flavor_is_not_blank CHECK (trim(flavor) <> ''''),
  scoops  INTEGER NOT NULL, -- negative for a refund
  date    TEXT CONSTRAINT date_is_yyyy_mm_dd CHECK (date IS date(date, ''+0 days'')), -- NULL if unknown
  id      INTEGER PRIMARY KEY,
  load_id INTEGER -- loads.id; NULL if added by hand
, time /* HH:MM:SS; NULL if unknown */ TEXT, receipt /* as the till wrote it */ TEXT, cents /* the row''s revenue, in hundredths */ INTEGER) STRICT';
-- +goose StatementEnd

-- RESET has SQLite read the schema again, and turns the pragma off. Migrations run with it on.
PRAGMA writable_schema = RESET;
PRAGMA writable_schema = ON;

-- If the user has dropped the totals, this stands in for them until they are summed again.
CREATE TABLE IF NOT EXISTS tally_sales_totals (unused);
ALTER TABLE tally_sales_totals
  ADD COLUMN thousandths /* what is left over when scoops sums each row rounded down */ INTEGER NOT NULL DEFAULT 0;
