-- Rules for names, which the reports and the three views honour.

-- +goose Up
PRAGMA user_version = 7;

CREATE TABLE name_rules (
  -- What `tally alias` and `tally exclude` were told. Change it with those commands.
  kind       TEXT NOT NULL,    -- kiosk, flavor, runner, type, page or word
  name       TEXT NOT NULL,    -- as typed; * matches any text
  counts_as  TEXT,             -- as typed; NULL if the name is excluded
  -- The rest follows from all the rules of a kind.
  key        TEXT NOT NULL,    -- name, as names.key has it
  pattern    TEXT,             -- key, for GLOB; NULL if it has no *
  precedence INTEGER NOT NULL, -- of the rules that match a name, the highest decides
  final_key  TEXT,             -- where the chain of aliases ends; NULL if in an exclusion
  final_name TEXT
) STRICT;

CREATE INDEX name_rules_by_key ON name_rules (kind, pattern, key);

CREATE TABLE ruled_names (
  -- Derived: what becomes of each spelling that a rule matches. An excluded
  -- phrase is here as its pairs of words, each with a space between them.
  kind      TEXT NOT NULL,
  name      TEXT NOT NULL,
  key       TEXT, -- of the name that it counts as; NULL if it is excluded
  counts_as TEXT, -- that name, in case it was never loaded
  PRIMARY KEY (kind, name)
) STRICT, WITHOUT ROWID;

CREATE VIEW tally_name_ruled (kind, name, key) AS SELECT '', '', '' WHERE 0;

-- +goose StatementBegin
CREATE TRIGGER tally_name_ruled INSTEAD OF INSERT ON tally_name_ruled BEGIN
  DELETE FROM ruled_names WHERE kind = NEW.kind AND name = NEW.name;
  INSERT INTO ruled_names
  SELECT NEW.kind, NEW.name, final_key, final_name
  FROM name_rules
  WHERE kind = NEW.kind AND pattern IS NULL AND key = NEW.key OR kind = NEW.kind AND pattern > '' AND NEW.key GLOB pattern
  ORDER BY precedence DESC
  LIMIT 1;
END;
-- +goose StatementEnd

-- +goose StatementBegin
CREATE TRIGGER names_added AFTER INSERT ON names WHEN EXISTS (SELECT 1 FROM name_rules) BEGIN
  INSERT INTO tally_name_ruled VALUES (NEW.kind, NEW.name, NEW.key);
END;
-- +goose StatementEnd

-- +goose StatementBegin
CREATE TRIGGER names_folded AFTER UPDATE OF key ON names BEGIN
  INSERT INTO tally_name_ruled VALUES (NEW.kind, NEW.name, NEW.key);
END;
-- +goose StatementEnd

-- +goose StatementBegin
CREATE TRIGGER visit_totals_ruled AFTER INSERT ON visit_totals WHEN EXISTS (SELECT 1 FROM name_rules) BEGIN
  INSERT INTO tally_name_ruled VALUES ('page', NEW.page_code, NEW.page_code);
END;
-- +goose StatementEnd

CREATE VIEW tally_counted_names AS
  -- Each spelling that is not excluded, with the key of the name that it counts as.
  SELECT kind, name, coalesce(ruled_names.key, names.key) AS key, counts_as
  FROM names
  LEFT JOIN ruled_names USING (kind, name)
  WHERE ruled_names.name IS NULL OR counts_as IS NOT NULL;

DROP VIEW IF EXISTS flavor_ranking;
DROP VIEW IF EXISTS runner_averages;
DROP VIEW IF EXISTS bigram_counts;

CREATE VIEW flavor_ranking AS
  -- Every listed flavor by its scoops over all kiosks: top-flavors --all --top 0.
  WITH sold AS (
    SELECT flavor AS name, scoops FROM flavor_totals
    UNION ALL
    SELECT flavor, -scoops FROM sales_totals WHERE kiosk IN (SELECT name FROM ruled_names WHERE kind = 'kiosk' AND key IS NULL)
  ), summed AS (
    SELECT key, counts_as, sum(scoops) AS scoops, max(listed) AS listed
    FROM (SELECT name, scoops, 0 AS listed FROM sold UNION ALL SELECT flavors.name, 0, 1 FROM flavors)
    JOIN tally_counted_names USING (name)
    WHERE kind = 'flavor'
    GROUP BY key
  )
  SELECT row_number() OVER (ORDER BY scoops DESC, key) AS rank,
         coalesce((
           SELECT name FROM names WHERE kind = 'flavor' AND key = summed.key
           ORDER BY (SELECT id FROM flavors WHERE flavors.name = names.name) NULLS LAST, by_hand, name
         ), counts_as) AS flavor,
         scoops
  FROM summed
  WHERE listed
  ORDER BY rank;

CREATE VIEW runner_averages AS
  -- The runners whose mean distance beats the mean of all entries: above-average --all.
  -- Distances are metres. The means are rounded for display, and compared exactly.
  WITH runners AS (
    SELECT key, counts_as, sum(known) AS workouts, sum(distance) AS distance
    FROM diary_totals
    JOIN tally_counted_names ON kind = 'runner' AND name = runner
    WHERE known > 0 AND type NOT IN (SELECT name FROM ruled_names WHERE kind = 'type' AND key IS NULL)
    GROUP BY key
  ), club AS (
    SELECT sum(workouts) AS entries, sum(distance) AS metres FROM runners
  )
  SELECT coalesce((SELECT name FROM names WHERE kind = 'runner' AND key = runners.key ORDER BY by_hand, name), counts_as) AS runner,
         workouts,
         distance,
         (distance / workouts * 100 + (distance % workouts * 200 + workouts) / (2 * workouts)) / 100.0 AS average,
         (metres / entries * 100 + (metres % entries * 200 + entries) / (2 * entries)) / 100.0 AS overall
  FROM runners, club
  WHERE (distance / workouts, distance % workouts * entries) > (metres / entries, metres % entries * workouts)
  ORDER BY key;

CREATE VIEW bigram_counts AS
  -- Every bigram of a visited page by its count: top-bigram --top 0.
  -- A title edited in sqlite3 appears here after tally's next write.
  WITH visited AS (
    SELECT iif(name IS NULL, page_code, counts_as) AS page, views AS visits
    FROM visit_totals
    LEFT JOIN ruled_names ON kind = 'page' AND name = page_code
  ), counted AS (
    SELECT first, second, sum(times * visits) AS count
    FROM visited
    JOIN page_bigrams ON page_code = page
    GROUP BY first, second
  )
  SELECT row_number() OVER (ORDER BY count DESC, first, second) AS rank, first, second, count
  FROM counted
  WHERE count > 0
    AND NOT EXISTS (SELECT 1 FROM ruled_names WHERE kind = 'word' AND name IN (first, second, first || ' ' || second))
    AND NOT EXISTS (
      SELECT 1 FROM name_rules
      WHERE kind = 'word' AND pattern > '' AND (replace(first, '’', '''') GLOB pattern OR replace(second, '’', '''') GLOB pattern)
    )
  ORDER BY rank;
