-- title: Kiosks
-- help: the kiosks by scoops sold, each with its top flavor
-- empty: No kiosk has a sale here.
-- subject: kiosk
-- figure: scoops
-- caption: Scoops sold
-- top: all
WITH sold AS MATERIALIZED (
  -- Fractions are summed as whole thousandths, so that 0.1 and 0.2 make just 0.3.
  SELECT kiosk, flavor, sum(scoops) AS scoops, sum(round(scoops * 1000)) AS thousandths
  FROM selected_sales
  GROUP BY kiosk, flavor
), totals AS MATERIALIZED (
  SELECT kiosk, max(thousandths) AS most,
         CASE
           WHEN typeof(sum(scoops)) <> 'real' THEN sum(scoops)
           WHEN sum(thousandths) % 1000 = 0 THEN CAST(round(sum(scoops)) AS INTEGER)
           ELSE sum(thousandths) / 1000
         END AS scoops
  FROM sold
  GROUP BY kiosk
), favourites AS (
  -- Of the flavors that sold most, min picks the first by name.
  SELECT kiosk, flavor, min(coalesce(key, flavor))
  FROM sold
  LEFT JOIN selected_flavors USING (flavor)
  WHERE (kiosk, thousandths) IN (SELECT kiosk, most FROM totals)
  GROUP BY kiosk
)
SELECT row_number() OVER (ORDER BY coalesce(scoops, 0) DESC, key) AS rank,
       kiosk,
       coalesce(scoops, 0) AS scoops,
       flavor AS top_flavor
FROM selected_kiosks
-- A kiosk with no sale still takes part.
LEFT JOIN totals USING (kiosk)
LEFT JOIN favourites USING (kiosk)
ORDER BY rank
LIMIT coalesce(:top, -1);
