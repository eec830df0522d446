-- title: Busy hours
-- help: the scoops sold in each hour of the week
-- empty: No sale here has a time.
-- subject: weekday, hour
-- figure: scoops
-- caption: Scoops sold
-- top: all
WITH busiest AS (
  SELECT weekday AS day, hour, sum(scoops) AS scoops
  FROM selected_hours
  GROUP BY weekday, hour
  ORDER BY scoops DESC, day, hour
  LIMIT coalesce(:top, -1)
), days (day, weekday) AS (
  VALUES (1, 'Monday'), (2, 'Tuesday'), (3, 'Wednesday'), (4, 'Thursday'), (5, 'Friday'), (6, 'Saturday'), (7, 'Sunday')
)
SELECT weekday, hour, scoops
FROM busiest
JOIN days USING (day)
ORDER BY day, hour;
