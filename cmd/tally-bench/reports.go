package main

import (
	"fmt"
	"strings"
)

// report is one of tally's reports, and the same in DuckDB's SQL.
type report struct {
	title string
	// args follow `tally report`.
	args []string
	// sql has a %s for the condition on its dates.
	sql string
}

// selectFirst returns the flags that select the first names of a kind, and the condition that does.
func selectFirst(kind string, count int) (args []string, condition string) {
	var names []string
	for i := range count {
		name := nameAt(kind, i)
		names = append(names, name)
		args = append(args, "--"+kind, name)
	}
	return args, kind + " IN ('" + strings.Join(names, "', '") + "')"
}

func topFlavors(kiosks int) report {
	args, condition := selectFirst("kiosk", kiosks)
	return report{
		title: fmt.Sprintf("top-flavors, %d kiosks", kiosks),
		args:  append([]string{"top-flavors"}, args...),
		sql: `
		SELECT string_agg(flavor, ' ' ORDER BY total DESC, flavor) FROM (
		  SELECT flavor, sum(scoops) AS total FROM sales WHERE %s AND ` + condition + `
		  GROUP BY flavor ORDER BY total DESC, flavor LIMIT 3)`,
	}
}

var topFlavorsByKiosk = report{
	title: "top-flavors by kiosk",
	args:  []string{"top-flavors", "--by", "kiosk", "--format", "csv"},
	sql: `
	SELECT 'kiosk,rank,flavor,scoops';
	SELECT kiosk, row_number() OVER (PARTITION BY kiosk ORDER BY total DESC, flavor) AS rank, flavor, total
	FROM (SELECT kiosk, flavor, sum(scoops) AS total FROM sales WHERE %s GROUP BY ALL)
	QUALIFY rank <= 3 ORDER BY kiosk, rank`,
}

func aboveAverage() report {
	args, condition := selectFirst("type", 3)
	return report{
		title: "above-average, 3 types",
		args:  append([]string{"above-average"}, args...),
		sql: `
		WITH runners AS (
		  SELECT runner, sum(distance) AS metres, count(distance) AS entries
		  FROM diary WHERE %s AND ` + condition + ` GROUP BY runner)
		SELECT runner FROM runners
		WHERE metres * (SELECT sum(entries) FROM runners) > (SELECT sum(metres) FROM runners) * entries
		ORDER BY runner`,
	}
}

var topBigram = report{
	title: "top-bigram",
	args:  []string{"top-bigram"},
	sql: `
	WITH titles AS (
	  SELECT string_split(title, ' ') AS w, views
	  FROM pages JOIN (SELECT page_code, count(*) AS views FROM visits WHERE %s GROUP BY page_code) USING (page_code)
	), pairs AS (SELECT unnest(w[:-2]) AS a, unnest(w[2:]) AS b, views FROM titles)
	SELECT a, b FROM pairs GROUP BY a, b ORDER BY sum(views) DESC, a, b LIMIT 1`,
}

// revenueOf returns kiosk-revenue or flavor-revenue.
func revenueOf(kind string) report {
	return report{
		title: kind + "-revenue",
		args:  []string{kind + "-revenue", "--top", "0", "--format", "csv"},
		sql: `
		SELECT 'rank,` + kind + `,scoops,revenue';
		SELECT row_number() OVER (ORDER BY sum(revenue) DESC, ` + kind + `) AS rank,
		       ` + kind + `, sum(scoops), sum(revenue)
		FROM sales WHERE %s GROUP BY ` + kind + ` ORDER BY rank`,
	}
}

var salesSummary = report{
	title: "sales-summary",
	args:  []string{"sales-summary", "--format", "csv"},
	sql: `
	SELECT 'days,orders,scoops,revenue,per_order,per_day';
	SELECT days, orders, scoops, revenue, (revenue / orders)::DECIMAL(18, 2), (revenue / days)::DECIMAL(18, 2) FROM (
	  SELECT count(DISTINCT date) AS days, count(DISTINCT (kiosk, date, receipt)) FILTER (scoops > 0) AS orders,
	         sum(scoops) AS scoops, sum(revenue) AS revenue
	  FROM sales WHERE %s)`,
}

var busyHours = report{
	title: "busy-hours",
	args:  []string{"busy-hours", "--format", "csv"},
	sql:   "SELECT 'weekday,hour,scoops';" + busyHoursRows,
}

const busyHoursRows = `
	SELECT dayname(DATE '2023-12-31' + day::INT), hour, scoops FROM (
	  SELECT isodow(date) AS day, hour(time) AS hour, sum(scoops) AS scoops FROM sales WHERE %s GROUP BY ALL)
	ORDER BY day, hour`

var pace = report{
	title: "pace, 1 type",
	args:  []string{"pace", "--type", nameAt("type", 0), "--format", "csv"},
	sql: `
	SELECT 'type,runner,workouts,distance,seconds,pace';
	SELECT type, runner, workouts, metres, seconds, format('{}:{:02d}', pace // 60, mod(pace, 60)) FROM (
	  SELECT type, runner, count(*) AS workouts, sum(distance) AS metres, sum(duration) AS seconds,
	         ((2000 * seconds + metres) // (2 * metres))::INT AS pace
	  FROM diary WHERE %s AND type = '` + nameAt("type", 0) + `' AND distance IS NOT NULL GROUP BY type, runner)
	ORDER BY type, seconds / metres, runner`,
}

var bests = report{
	title: "bests",
	args:  []string{"bests", "--format", "csv"},
	sql: `
	SELECT 'type,runner,longest,pace';
	SELECT type, runner, longest, coalesce(format('{}:{:02d}', pace // 60, mod(pace, 60)), '') FROM (
	  SELECT type, runner, max(distance) AS longest,
	         min((2000 * duration + distance) // (2 * distance)) FILTER (distance >= 1000)::INT AS pace
	  FROM diary WHERE %s AND distance > 0 GROUP BY type, runner)
	ORDER BY type, longest DESC, runner`,
}
