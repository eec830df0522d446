-- title: Top word pairs in visited titles
-- help: the commonest word pair in the titles of visited pages
-- empty: No visited page has a word pair in its title.
-- format: answer
-- subject: first, second
-- figure: count
-- caption: Times seen
-- top: 1
WITH best AS (
  SELECT first, second, sum(count) AS count
  FROM selected_bigrams
  GROUP BY first, second
  ORDER BY count DESC, first, second
  LIMIT coalesce(:top, 1)
)
SELECT row_number() OVER (ORDER BY count DESC, first, second) AS rank, first, second, count
FROM best
ORDER BY rank;
