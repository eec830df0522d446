-- title: Top pages
-- help: the pages with the most views
-- empty: No page was visited.
-- subject: page_code
-- figure: views
-- caption: Views
-- top: 10
WITH best AS (
  SELECT page_code, sum(views) AS views
  FROM selected_visits
  GROUP BY page_code
  ORDER BY views DESC, page_code
  LIMIT coalesce(:top, 10)
)
SELECT row_number() OVER (ORDER BY best.views DESC, best.page_code) AS rank, best.page_code, pages.title, best.views
FROM best
-- A page that is not catalogued has no title.
LEFT JOIN pages ON pages.page_code = best.page_code
ORDER BY 1;
