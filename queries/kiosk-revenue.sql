-- title: Kiosks by revenue
-- help: the kiosks by the money that they took
-- empty: No kiosk has a sale here.
-- subject: kiosk
-- figure: revenue
-- caption: Revenue
-- top: all
-- cents: revenue
WITH sold AS (
  -- A kiosk with no sale took nothing. What one took whose sales have no revenue is unknown.
  SELECT kiosk, key, coalesce(sum(scoops), 0) AS scoops, iif(count(scoops) = 0, 0, sum(cents)) AS cents
  FROM selected_kiosks
  LEFT JOIN selected_sales USING (kiosk)
  GROUP BY key
)
SELECT row_number() OVER (ORDER BY coalesce(cents, 0) DESC, key) AS rank, kiosk, scoops, cents AS revenue
FROM sold
ORDER BY rank
LIMIT coalesce(:top, -1);
