-- top-flavors: the listed flavors, by scoops sold.
--   kiosks        a JSON array of name keys, or NULL for every kiosk
--   since, until  inclusive dates, or both NULL for no period
--   top           how many rows, or -1 for all
WITH chosen AS MATERIALIZED (
  SELECT name
  FROM names
  WHERE kind = 'kiosk' AND key IN (SELECT value FROM json_each(:kiosks))
),
-- Just one of these branches runs: the one with the least to read.
sold AS MATERIALIZED (
  SELECT flavor, scoops
  FROM flavor_totals
  WHERE :since IS NULL AND :kiosks IS NULL
  UNION ALL
  SELECT flavor, sum(scoops)
  FROM sales_totals
  WHERE :since IS NULL AND kiosk IN chosen
  GROUP BY flavor
  UNION ALL
  SELECT flavor, sum(scoops)
  FROM sales_days
  WHERE :since IS NOT NULL AND :kiosks IS NULL AND date BETWEEN :since AND :until
  GROUP BY flavor
  UNION ALL
  SELECT flavor, sum(scoops)
  FROM row_blocks
  CROSS JOIN sales ON sales.id BETWEEN block << 12 AND (block << 12) + 4095
  WHERE :since IS NOT NULL AND :kiosks IS NOT NULL
    AND table_name = 'sales' AND first_date <= :until AND last_date >= :since
    AND date BETWEEN :since AND :until AND kiosk IN chosen
  GROUP BY flavor
),
-- A row added by hand may spell a flavor another way, so both sides go by key.
totals AS (
  SELECT names.key, sum(sold.scoops) AS scoops
  FROM sold
  CROSS JOIN names ON names.kind = 'flavor' AND names.name = sold.flavor
  GROUP BY names.key
),
listed AS (
  SELECT names.key, flavors.name, min(flavors.id)
  FROM names
  CROSS JOIN flavors ON flavors.name = names.name
  WHERE names.kind = 'flavor'
  GROUP BY names.key
),
best AS (
  SELECT key, listed.name, coalesce(totals.scoops, 0) AS scoops
  FROM listed
  LEFT JOIN totals USING (key)
  -- A period without a sale has no ranking.
  WHERE :since IS NULL OR EXISTS (SELECT 1 FROM sold)
  ORDER BY scoops DESC, key
  LIMIT :top
)
SELECT row_number() OVER (ORDER BY scoops DESC, key) AS rank, name AS flavor, scoops
FROM best
ORDER BY rank;
