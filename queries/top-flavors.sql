-- title: Top flavors
-- help: the flavors with the most scoops, for some kiosks
-- empty: No sale is in this period.
-- format: answer
-- subject: flavor
-- one-line: yes
-- figure: scoops
-- caption: Scoops sold
-- top: 3
-- counted-query: yes
WITH best AS (
  SELECT flavor, key, coalesce(sum(scoops), 0) AS scoops
  FROM selected_flavors
  -- A flavor with no sale still takes part.
  LEFT JOIN selected_sales USING (flavor)
  GROUP BY key
  ORDER BY scoops DESC, key
  -- tally sets :top, from the header or --top. sqlite3 does not.
  LIMIT coalesce(:top, 3)
)
SELECT row_number() OVER (ORDER BY scoops DESC, key) AS rank, flavor, scoops
FROM best
ORDER BY rank;
