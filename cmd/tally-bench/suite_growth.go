package main

import (
	"fmt"
	"slices"
	"strings"
)

// fewerGroups is the smaller number of groups, at full size. Each has about rowsPerGroup rows.
const (
	fewerGroups  = 300
	rowsPerGroup = 40
)

// growingLog makes the databases of a log with so many days or names, and returns their name.
type growingLog func(b *bench, groups int) string

// growth is a report whose output is in step with the groups of a log.
type growth struct {
	log  growingLog
	args []string
	// sql gives the same in DuckDB, with its header.
	sql string
}

// growthSuite times reports on some groups, and on ten times as many. That should take at most 13 times as long.
func growthSuite(b *bench) {
	for _, g := range []growth{
		{manyRunners, []string{"above-average", "--by", "runner"}, aboveAverageByRunner},
		{manyRunners, []string{"bests", "--by", "runner"}, bestsByRunner},
		{manyKiosks, []string{"kiosks", "--by", "kiosk"}, kiosksBy("kiosk", "kiosk")},
		{manyFlavors, []string{"kiosks", "--by", "flavor"}, kiosksBy("flavor", "flavor")},
		{manyDays, []string{"kiosks", "--by", "day"}, kiosksBy("day", "date")},
		{manyDays, []string{"kiosks", "--by", "day", "--compare", "previous", "--since", longAgo}, kiosksCompared},
		{manyDays, []string{"kiosks", "--by", "day", "--pivot"}, kiosksAndDays},
	} {
		compareSizes(b, strings.Join(g.args, " "), g.log, func(databases string) task {
			args := slices.Concat([]string{"report"}, g.args, []string{"--format", "csv"})
			return task{command: b.tallyOn(databases+".db", args...), rightAnswer: duckdbOn(databases, g.sql)}
		})
	}
	compareSizes(b, "kiosk-revenue, a file for each kiosk", manyKiosks, func(databases string) task {
		const inFiles = "SELECT kiosk, scoops FROM read_csv('%s/*.csv') ORDER BY kiosk"
		return task{
			command:     b.tallyOn(databases+".db", "report", "kiosk-revenue", "-o", databases+"/{kiosk}.csv"),
			answer:      duckdb(fmt.Sprintf(inFiles, databases)),
			rightAnswer: duckdbOn(databases, "SELECT kiosk, sum(scoops) FROM sales GROUP BY kiosk ORDER BY kiosk"),
		}
	})
}

// compareSizes times a task on two sizes of a log.
func compareSizes(b *bench, title string, log growingLog, taskOn func(databases string) task) {
	const fewest = 3
	fewer := max(fewerGroups*b.rows/fullRows, fewest)
	var tasks []task
	for _, groups := range []int{fewer, 10 * fewer} {
		databases := log(b, groups)
		t := taskOn(databases)
		t.name = databases
		tasks = append(tasks, t)
	}
	b.compare("Growth of "+title, b.runs, tasks...)
}

// With so few of the other names, each of them has sales in every group.
const otherNames = 2

// longAgo is before the first day of any log.
const longAgo = "2000-01-01"

func manyDays(b *bench, days int) string {
	return editedSales(b, tillSales(fmt.Sprint(days, "-days"), rowsPerGroup, otherNames, otherNames), days)
}

func manyKiosks(b *bench, kiosks int) string {
	return editedSales(b, tillSales(fmt.Sprint(kiosks, "-kiosks"), kiosks, kiosks, otherNames), rowsPerGroup)
}

func manyFlavors(b *bench, flavors int) string {
	return editedSales(b, tillSales(fmt.Sprint(flavors, "-flavors"), flavors, otherNames, flavors), rowsPerGroup)
}

// editedSales loads some days of sales, and changes a quarter of them in the sqlite3 shell, if there is one.
func editedSales(b *bench, sales generator, days int) string {
	if !b.isLoaded[sales.name] {
		loadAnew(b, sales, lastDays(days))
		if !isMissingPeer("sqlite3") {
			const edit = "UPDATE sales SET scoops = 5 WHERE scoops = 1"
			b.folder.execute(sqliteOn(sales.name, edit)...)
			b.folder.execute(duckdb(edit, sales.name+".duckdb")...)
		}
	}
	return sales.name
}

func manyRunners(b *bench, runners int) string {
	log := generator{
		name:       fmt.Sprint(runners, "-runners"),
		table:      "diary",
		header:     "runner,type,distance,duration,date",
		rowsPerDay: runners,
		line: func(r row) string {
			metres := 1000 + r.random.IntN(20_000)
			secondsPerKm := 240 + r.random.IntN(200)
			runner := nameAt("runner", r.number%runners)
			sport := r.anyName("type", otherNames)
			return fmt.Sprintf("%s,%s,%d,%d,%s", runner, sport, metres, metres*secondsPerKm/1000, r.date)
		},
	}
	if !b.isLoaded[log.name] {
		loadAnew(b, log, lastDays(rowsPerGroup))
	}
	return log.name
}

const aboveAverageByRunner = `
	CREATE TEMP MACRO mean(total, count) AS ((200 * total + count) // (2 * count) / 100)::DECIMAL(18, 2);
	SELECT 'runner,runner,workouts,distance,average,overall';
	SELECT runner, runner, workouts, metres, mean(metres, workouts), mean(total, entries)
	FROM (SELECT runner, count(*) AS workouts, sum(distance) AS metres FROM diary GROUP BY runner),
	     (SELECT count(*) AS entries, sum(distance) AS total FROM diary)
	WHERE metres * entries > total * workouts
	ORDER BY runner`

const bestsByRunner = `
	SELECT 'runner,type,runner,longest,pace';
	SELECT runner, type, runner, longest, format('{}:{:02d}', pace // 60, mod(pace, 60)) FROM (
	  SELECT runner, type, max(distance) AS longest, min((2000 * duration + distance) // (2 * distance))::INT AS pace
	  FROM diary GROUP BY ALL)
	ORDER BY runner, type`

// kiosksIn returns a query for the rows of the report kiosks, for each value of a column as label.
func kiosksIn(column string) string {
	return `
		SELECT label, row_number() OVER (PARTITION BY label ORDER BY sum(scoops) DESC, kiosk) AS rank,
		       kiosk, sum(scoops) AS scoops, first(flavor ORDER BY sold.scoops DESC, flavor) AS top_flavor
		FROM (SELECT ` + column + ` AS label, kiosk, flavor, sum(scoops) AS scoops FROM sales GROUP BY ALL) AS sold
		GROUP BY label, kiosk`
}

func kiosksBy(grouping, column string) string {
	return "SELECT '" + grouping + ",rank,kiosk,scoops,top_flavor';" + kiosksIn(column) + " ORDER BY label, rank"
}

var kiosksCompared = `
	SELECT 'day,rank,kiosk,scoops,top_flavor,before,change';
	SELECT *, lag(scoops, 1, 0) OVER (PARTITION BY kiosk ORDER BY label) AS before, scoops - before
	FROM (` + kiosksIn("date") + `) ORDER BY label, rank`

const kiosksAndDays = `
	SELECT 'kiosk', string_agg(DISTINCT date::TEXT, ' ' ORDER BY date::TEXT), 'total' FROM sales;
	SELECT coalesce(kiosk, 'Total'), string_agg(scoops, ' ' ORDER BY date), sum(scoops)
	FROM (SELECT kiosk, date, sum(scoops) AS scoops FROM sales GROUP BY date, ROLLUP (kiosk))
	GROUP BY kiosk ORDER BY kiosk IS NULL, sum(scoops) DESC, kiosk`
