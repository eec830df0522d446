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
  SELECT flavor, key,
         -- Fractions are summed as whole thousandths, so that 0.1 and 0.2 make just 0.3.
         CASE
           WHEN typeof(sum(scoops)) <> 'real' THEN coalesce(sum(scoops), 0)
           WHEN sum(round(scoops * 1000)) % 1000 = 0 THEN CAST(round(sum(scoops)) AS INTEGER)
           ELSE sum(round(scoops * 1000)) / 1000
         END AS scoops
  FROM selected_flavors
  -- A flavor with no sale still takes part.
  LEFT JOIN selected_sales USING (flavor)
  GROUP BY flavor
  ORDER BY scoops DESC, key
  -- tally sets :top, from the header or --top. sqlite3 does not.
  LIMIT coalesce(:top, 3)
)
SELECT row_number() OVER (ORDER BY scoops DESC, key) AS rank, flavor, scoops
FROM best
ORDER BY rank;
