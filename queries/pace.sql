-- title: Pace
-- help: each runner's pace in each type of workout
-- empty: No workout here has both a distance and a duration.
-- subject: type, runner
-- top: all
-- metres: distance
-- seconds-per-km: pace
WITH paced AS (
  SELECT type, runner, sum(paced_workouts) AS workouts, sum(paced_distance) AS metres, sum(paced_seconds) AS seconds
  FROM selected_diary
  WHERE paced_workouts > 0
  GROUP BY runner, type
)
SELECT type, runner, workouts, metres AS distance, seconds, 1000.0 * seconds / metres AS pace
FROM paced
JOIN selected_types AS types USING (type)
JOIN selected_runners AS runners USING (runner)
ORDER BY types.key, 1.0 * seconds / metres, runners.key
LIMIT coalesce(:top, -1);
