-- The days on which a kiosk sold at least so many scoops.
SELECT date, kiosk, sum(scoops) AS scoops
FROM sales
GROUP BY date, kiosk
HAVING sum(scoops) >= :least
ORDER BY scoops DESC, date, kiosk;
