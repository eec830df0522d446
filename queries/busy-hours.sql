-- title: Busy hours
-- help: the scoops sold in each hour of the week
-- empty: No sale here has a time.
-- subject: weekday, hour
-- figure: scoops
-- caption: Scoops sold
-- top: all
WITH busiest AS (
  SELECT weekday AS day, hour,
         -- Fractions are summed as whole thousandths, so that 0.1 and 0.2 make just 0.3.
         CASE
           WHEN typeof(sum(scoops)) <> 'real' THEN sum(scoops)
           WHEN sum(round(scoops * 1000)) % 1000 = 0 THEN CAST(round(sum(scoops)) AS INTEGER)
           ELSE sum(round(scoops * 1000)) / 1000
         END AS scoops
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
