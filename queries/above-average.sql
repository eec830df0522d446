-- above-average: the runners whose mean distance beats the mean of all entries.
--   types         a JSON array of name keys, or NULL for every type
--   since, until  inclusive dates, or both NULL for no period
WITH chosen AS MATERIALIZED (
  SELECT name
  FROM names
  WHERE kind = 'type' AND key IN (SELECT value FROM json_each(:types))
),
-- Just one of these branches runs.
logged AS MATERIALIZED (
  SELECT runner, sum(known) AS workouts, sum(distance) AS distance
  FROM diary_totals
  WHERE :since IS NULL AND (:types IS NULL OR type IN chosen) AND known > 0
  GROUP BY runner
  UNION ALL
  SELECT runner, count(*), sum(distance)
  FROM row_blocks
  CROSS JOIN diary ON diary.id BETWEEN block << 12 AND (block << 12) + 4095
  WHERE :since IS NOT NULL
    AND table_name = 'diary' AND first_date <= :until AND last_date >= :since
    AND date BETWEEN :since AND :until AND (:types IS NULL OR type IN chosen) AND distance IS NOT NULL
  GROUP BY runner
),
-- A row added by hand may spell a runner another way.
runners AS (
  SELECT key, name, min(by_hand) AS by_hand, sum(workouts) AS workouts, sum(distance) AS distance
  FROM logged
  CROSS JOIN names ON names.kind = 'runner' AND names.name = logged.runner
  GROUP BY key
),
club AS (
  SELECT sum(workouts) AS entries, sum(distance) AS metres
  FROM logged
)
SELECT iif(by_hand, (SELECT name FROM names WHERE kind = 'runner' AND key = runners.key ORDER BY by_hand, name), name) AS runner,
       workouts,
       distance,
       -- Rounded half up in whole numbers, since a float cannot hold 1.005.
       (distance / workouts * 100 + (distance % workouts * 200 + workouts) / (2 * workouts)) / 100.0 AS average,
       (metres / entries * 100 + (metres % entries * 200 + entries) / (2 * entries)) / 100.0 AS overall
FROM club
CROSS JOIN runners
-- distance * entries can pass 2^63 and silently become a float, so the whole
-- quotients decide first, and only the remainders are cross-multiplied.
WHERE (distance / workouts, distance % workouts * entries) > (metres / entries, metres % entries * workouts)
ORDER BY key;
