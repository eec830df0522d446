-- title: Bests
-- help: each runner's longest workout and best pace in each type of workout
-- empty: No workout here has a distance.
-- subject: type, runner
-- top: all
-- metres: longest
-- seconds-per-km: pace
WITH best AS (
  SELECT type, runner, max(distance) AS longest,
         -- A sprint or a stray fix of the GPS would beat any real pace.
         min(1000.0 * seconds / distance) FILTER (WHERE distance >= 1000 AND seconds > 0) AS pace
  FROM clean_diary
  WHERE distance > 0
  GROUP BY runner, type
)
SELECT type, runner, longest, pace
FROM best
LEFT JOIN selected_types AS types USING (type)
LEFT JOIN selected_runners AS runners USING (runner)
ORDER BY coalesce(types.key, lower(type)), longest DESC, coalesce(runners.key, lower(runner))
LIMIT coalesce(:top, -1);
