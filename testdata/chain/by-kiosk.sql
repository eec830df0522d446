-- title: Scoops by kiosk
-- subject: kiosk
-- figure: scoops
-- top: all
SELECT kiosk, sum(scoops) AS scoops
FROM selected_sales
GROUP BY kiosk
ORDER BY scoops DESC, kiosk
LIMIT :top;
