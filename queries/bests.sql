-- title: Bests
-- help: each runner's longest workout and best pace in each type of workout
-- empty: No workout here has a distance.
-- subject: type, runner
-- top: all
-- metres: longest
-- seconds-per-km: pace
WITH best AS (
  SELECT type, runner, max(longest) AS longest, min(pace) AS pace
  FROM selected_bests
  GROUP BY runner, type
)
SELECT type, runner, longest, pace
FROM best
LEFT JOIN selected_types AS types USING (type)
LEFT JOIN selected_runners AS runners USING (runner)
ORDER BY coalesce(types.key, lower(type)), longest DESC, coalesce(runners.key, lower(runner))
LIMIT coalesce(:top, -1);
