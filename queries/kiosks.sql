-- title: Kiosks
-- help: the kiosks by scoops sold, each with its top flavor
-- empty: No kiosk has a sale here.
-- subject: kiosk
-- figure: scoops
-- caption: Scoops sold
-- top: all
WITH sold AS (
  SELECT kiosk, flavor, sum(scoops) AS scoops
  FROM selected_sales
  GROUP BY kiosk, flavor
), listed AS MATERIALIZED (
  SELECT flavor, row_number() OVER (ORDER BY key) AS place, count(*) OVER () AS places
  FROM selected_flavors
), totals AS (
  -- listed.flavor comes from the row that max picks: of those with the most scoops, the first by name.
  SELECT kiosk, sum(scoops) AS scoops, listed.flavor AS top_flavor, max(scoops * places - place)
  FROM sold
  LEFT JOIN listed USING (flavor)
  GROUP BY kiosk
)
SELECT row_number() OVER (ORDER BY coalesce(scoops, 0) DESC, key) AS rank, kiosk, coalesce(scoops, 0) AS scoops, top_flavor
FROM selected_kiosks
-- A kiosk with no sale still takes part.
LEFT JOIN totals USING (kiosk)
ORDER BY rank
LIMIT :top;
