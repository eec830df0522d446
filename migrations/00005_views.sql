-- The three reports without a selection, for use in sqlite3.

-- +goose Up
PRAGMA user_version = 5;

CREATE VIEW flavor_ranking AS
  -- Every listed flavor by its scoops over all kiosks: top-flavors --all --top 0.
  WITH listed AS (
    SELECT names.key, flavors.name, min(flavors.id)
    FROM flavors
    JOIN names ON names.kind = 'flavor' AND names.name = flavors.name
    GROUP BY names.key
  ), sold AS (
    SELECT names.key, sum(flavor_totals.scoops) AS scoops
    FROM flavor_totals
    JOIN names ON names.kind = 'flavor' AND names.name = flavor_totals.flavor
    GROUP BY names.key
  )
  SELECT row_number() OVER (ORDER BY coalesce(sold.scoops, 0) DESC, key) AS rank,
         listed.name AS flavor,
         coalesce(sold.scoops, 0) AS scoops
  FROM listed
  LEFT JOIN sold USING (key)
  ORDER BY rank;

CREATE VIEW runner_averages AS
  -- The runners whose mean distance beats the mean of all entries: above-average --all.
  -- Distances are metres. The means are rounded for display, and compared exactly.
  WITH runners AS (
    SELECT names.key, sum(known) AS workouts, sum(distance) AS distance
    FROM diary_totals
    JOIN names ON names.kind = 'runner' AND names.name = diary_totals.runner
    WHERE known > 0
    GROUP BY names.key
  ), club AS (
    SELECT sum(workouts) AS entries, sum(distance) AS metres FROM runners
  )
  SELECT (SELECT name FROM names WHERE kind = 'runner' AND key = runners.key ORDER BY by_hand, name) AS runner,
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
  SELECT row_number() OVER (ORDER BY sum(times * views) DESC, first, second) AS rank,
         first,
         second,
         sum(times * views) AS count
  FROM page_bigrams
  WHERE views > 0
  GROUP BY first, second
  ORDER BY rank;
