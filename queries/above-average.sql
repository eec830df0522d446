-- title: Runners above the average
-- help: the runners whose mean distance beats that of all workouts
-- empty: No runner is above the average.
-- format: answer
-- subject: runner
-- figure: average
-- caption: Mean distance
-- line: overall
-- line-caption: Mean of all workouts
-- counted-query: yes
-- metres: distance
-- mean-metres: average, overall
WITH runners AS (
  SELECT runner, sum(workouts) AS workouts, sum(distance) AS metres
  FROM selected_diary
  WHERE workouts > 0
  GROUP BY runner
), club AS (
  -- The average is the whole club's, whichever runners are selected.
  SELECT sum(workouts) AS entries, sum(distance) AS total
  FROM selected_club
)
SELECT runner,
       workouts,
       metres AS distance,
       1.0 * metres / workouts AS average,
       1.0 * total / entries AS overall
FROM club
CROSS JOIN runners
CROSS JOIN selected_runners USING (runner)
-- metres * entries can pass 2^63 and silently become a float, so the whole
-- quotients decide first, and only the remainders are cross-multiplied.
WHERE (metres / workouts, metres % workouts * entries) > (total / entries, total % entries * workouts)
ORDER BY key;
