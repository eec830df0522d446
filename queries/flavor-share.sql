-- title: Share of each flavor
-- help: each flavor's per cent of the scoops
-- empty: No sale is in this period.
-- subject: flavor
-- figure: share
-- caption: Per cent of scoops
-- top: all
-- per-cent: share
WITH sold AS (
  SELECT flavor, key,
         -- Fractions are summed as whole thousandths, so that 0.1 and 0.2 make just 0.3.
         CASE
           WHEN typeof(sum(scoops)) <> 'real' THEN coalesce(sum(scoops), 0)
           WHEN sum(round(scoops * 1000)) % 1000 = 0 THEN CAST(round(sum(scoops)) AS INTEGER)
           ELSE sum(round(scoops * 1000)) / 1000
         END AS scoops
  FROM selected_flavors
  LEFT JOIN selected_sales USING (flavor)
  GROUP BY flavor
), whole AS (
  SELECT sum(round(scoops * 1000)) AS thousandths FROM selected_sales
)
SELECT row_number() OVER (ORDER BY scoops DESC, key) AS rank,
       flavor,
       scoops,
       -- Nothing has a share of a total that refunds have brought to 0 or less.
       iif(thousandths > 0, round(1000 * round(scoops * 1000) / thousandths) / 10, NULL) AS share
FROM sold, whole
ORDER BY rank
LIMIT coalesce(:top, -1);
