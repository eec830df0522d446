-- top-bigram: the pairs of neighbouring words in titles, by visits.
--   ignore        a JSON array of words in lower case, or NULL
--   since, until  inclusive dates, or both NULL for no period
--   top           how many rows, or -1 for all
WITH ignored AS MATERIALIZED (
  SELECT value FROM json_each(:ignore)
),
visited AS (
  SELECT page_code, sum(views) AS views
  FROM row_blocks
  CROSS JOIN visits ON visits.id BETWEEN block << 12 AND (block << 12) + 4095
  WHERE table_name = 'visits' AND first_date <= :until AND last_date >= :since
    AND date BETWEEN :since AND :until
  GROUP BY page_code
),
-- Just one of these branches runs.
counted AS (
  SELECT first, second, sum(times * views) AS count
  FROM page_bigrams
  WHERE :since IS NULL
  GROUP BY first, second
  UNION ALL
  SELECT first, second, sum(times * visited.views)
  FROM visited
  CROSS JOIN page_bigrams USING (page_code)
  WHERE :since IS NOT NULL
  GROUP BY first, second
),
best AS (
  SELECT first, second, count
  FROM counted
  WHERE count > 0 AND (:ignore IS NULL OR first NOT IN ignored AND second NOT IN ignored)
  ORDER BY count DESC, first, second
  LIMIT :top
)
SELECT row_number() OVER (ORDER BY count DESC, first, second) AS rank, first, second, count
FROM best
ORDER BY rank;
