-- title: Leaderboard
-- help: the runners by total distance
-- empty: No workout here has a distance.
-- subject: runner
-- figure: distance
-- caption: Total distance
-- top: all
-- metres: distance
-- mean-metres: average
WITH runners AS (
  SELECT runner, sum(workouts) AS workouts, sum(distance) AS metres
  FROM selected_diary
  WHERE workouts > 0
  GROUP BY runner
)
SELECT row_number() OVER (ORDER BY metres DESC, key) AS rank,
       runner,
       workouts,
       metres AS distance,
       1.0 * metres / workouts AS average
FROM runners
CROSS JOIN selected_runners USING (runner)
ORDER BY rank
LIMIT coalesce(:top, -1);
