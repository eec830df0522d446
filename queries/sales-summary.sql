-- title: Sales summary
-- help: the days, orders, scoops and revenue in all, with the average order and day
-- cents: revenue, per_order, per_day
WITH sold AS (
  SELECT count(scoops) > 0 AS has_sales, sum(cents) AS cents,
         -- Fractions are summed as whole thousandths, so that 0.1 and 0.2 make just 0.3.
         CASE
           WHEN typeof(sum(scoops)) <> 'real' THEN coalesce(sum(scoops), 0)
           WHEN sum(round(scoops * 1000)) % 1000 = 0 THEN CAST(round(sum(scoops)) AS INTEGER)
           ELSE sum(round(scoops * 1000)) / 1000
         END AS scoops
  FROM selected_sales
), dated AS (
  SELECT nullif(count(DISTINCT date), 0) AS days, sum(cents) AS cents
  FROM selected_days
), ordered AS (
  SELECT sum(orders) AS orders, sum(cents) AS cents
  FROM selected_orders
)
-- With no sale, each count is 0. Sales without a date, a receipt or revenue leave theirs unknown.
SELECT iif(has_sales, days, 0) AS days,
       iif(has_sales, orders, 0) AS orders,
       scoops,
       iif(has_sales, sold.cents, 0) AS revenue,
       round(1.0 * ordered.cents / orders) AS per_order,
       round(1.0 * dated.cents / days) AS per_day
FROM sold, dated, ordered;
