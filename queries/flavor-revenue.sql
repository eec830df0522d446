-- title: Flavors by revenue
-- help: the flavors by the money that they took
-- empty: No sale is in this period.
-- subject: flavor
-- figure: revenue
-- caption: Revenue
-- top: all
-- cents: revenue
WITH sold AS (
  -- A flavor with no sale took nothing. What one took whose sales have no revenue is unknown.
  SELECT flavor, key, coalesce(sum(scoops), 0) AS scoops, iif(count(scoops) = 0, 0, sum(cents)) AS cents
  FROM selected_flavors
  LEFT JOIN selected_sales USING (flavor)
  GROUP BY key
)
SELECT row_number() OVER (ORDER BY coalesce(cents, 0) DESC, key) AS rank, flavor, scoops, cents AS revenue
FROM sold
ORDER BY rank
LIMIT coalesce(:top, -1);
