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
  SELECT kiosk, key, iif(count(scoops) = 0, 0, sum(cents)) AS cents,
         -- Fractions are summed as whole thousandths, so that 0.1 and 0.2 make just 0.3.
         CASE
           WHEN typeof(sum(scoops)) <> 'real' THEN coalesce(sum(scoops), 0)
           WHEN sum(round(scoops * 1000)) % 1000 = 0 THEN CAST(round(sum(scoops)) AS INTEGER)
           ELSE sum(round(scoops * 1000)) / 1000
         END AS scoops
  FROM selected_kiosks
  LEFT JOIN selected_sales USING (kiosk)
  GROUP BY kiosk
)
SELECT row_number() OVER (ORDER BY coalesce(cents, 0) DESC, key) AS rank, kiosk, scoops, cents AS revenue
FROM sold
ORDER BY rank
LIMIT coalesce(:top, -1);
