-- The selected_ relations as views, so that the files in queries/ run in the sqlite3 shell.
--
-- Three things shape every view here.
--
-- * SQLite tests a WHERE that holds a subquery again for each row. So a part of a view that must not read its table is
--   turned off by LIMIT 0, and turned on by LIMIT -1.
-- * From 3.54, SQLite lets a statement name 1,000 tables. It counts those within a view or CTE each time that is named.
--   So each view names the others as seldom as it can.
-- * A user may add a column of any name to the five tables, so their columns are qualified wherever there is a join.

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
    SELECT kiosk, flavor, scoops, iif(priced > 0, cents, NULL)
    FROM tally_sales_totals
    WHERE parts = 3 AND 'sales' IN tally_current
    UNION ALL
    SELECT * FROM (
      SELECT kiosk, flavor, sum(scoops), sum(cents) FROM sales GROUP BY kiosk, flavor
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
  SELECT CAST(substr(span, 1, 1) AS INTEGER) AS weekday, CAST(substr(span, 3) AS INTEGER) AS hour, scoops,
         iif(priced > 0, cents, NULL) AS cents
  FROM tally_sales_totals
  WHERE parts = 49 AND (SELECT usable FROM totals)
    AND kiosk IN (SELECT name FROM tally_spellings WHERE kind = 'kiosk' AND counts_as NOT NULL)
  UNION ALL
  SELECT * FROM (
    SELECT weekday, hour, scoops, cents FROM tally_hour_rows LIMIT (SELECT iif(usable, 0, -1) FROM totals));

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

CREATE VIEW IF NOT EXISTS selected_diary AS
  -- workouts counts those that have a distance, in metres. The paced_ columns are of those that have a duration too.
  SELECT runner, type, workouts, distance, seconds, paced_workouts, paced_distance, paced_seconds
  FROM tally_diary_sums;

CREATE VIEW IF NOT EXISTS selected_club AS
  -- The same as selected_diary, but tally does not narrow it by --runner.
  SELECT runner, type, workouts, distance, seconds, paced_workouts, paced_distance, paced_seconds
  FROM tally_diary_sums;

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
  WHERE kind = 'flavor' AND key NOT NULL AND listed;

CREATE VIEW IF NOT EXISTS selected_kiosks AS
  -- Each kiosk once, with the key that it sorts by.
  SELECT DISTINCT counts_as AS kiosk, key
  FROM tally_spellings
  WHERE kind = 'kiosk' AND key NOT NULL AND name IN (SELECT kiosk FROM tally_kiosk_names);

CREATE VIEW IF NOT EXISTS selected_runners AS
  -- Each runner once, with the key that it sorts by.
  SELECT DISTINCT counts_as AS runner, key
  FROM tally_spellings
  WHERE kind = 'runner' AND key NOT NULL AND name IN (SELECT runner FROM tally_diary_names);

CREATE VIEW IF NOT EXISTS selected_types AS
  -- Each type of workout once, with the key that it sorts by.
  SELECT DISTINCT counts_as AS type, key
  FROM tally_spellings
  WHERE kind = 'type' AND key NOT NULL AND name IN (SELECT type FROM tally_diary_names);

------------------------------------------------------------------------------------------------------------------------
-- 5. The three first reports, whole
------------------------------------------------------------------------------------------------------------------------

DROP VIEW IF EXISTS flavor_ranking;
DROP VIEW IF EXISTS runner_averages;
DROP VIEW IF EXISTS bigram_counts;

CREATE VIEW flavor_ranking AS
  -- Every listed flavor by its scoops over all kiosks: top-flavors --all --top 0.
  WITH listed AS (
    SELECT DISTINCT counts_as AS flavor, key FROM tally_spellings WHERE kind = 'flavor' AND key NOT NULL AND listed
  ), sold AS (
    SELECT flavor, sum(scoops) AS scoops FROM tally_sales_sums GROUP BY flavor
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
  LEFT JOIN (SELECT DISTINCT counts_as, key FROM tally_spellings WHERE kind = 'runner') ON counts_as = runner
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
