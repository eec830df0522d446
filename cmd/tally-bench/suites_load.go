package main

import (
	"fmt"
	"io"
	"slices"
	"time"
)

// loadDatabase is the one that every timed load writes.
const loadDatabase = "load.db"

// loadSuite times a first load of the wide sales.
func loadSuite(b *bench) { compareFirstLoads(b, wideSales(b.rows)) }

// chainSuite times a chain's usual reports, its first load and its next.
func chainSuite(b *bench) {
	sales := chainSales(b.rows)
	compareReport(b, databasesOf(b, sales), topFlavors(3), week, thirtyDays, ninetyDays)
	compareReport(b, databasesOf(b, sales), monthsAndKiosks(), allTime)
	compareReport(b, databasesOf(b, sales), salesSummary, allTime, thirtyDays)
	grown := sales.file(b.folder, wholeYear.nextDay())
	compareFirstLoads(b, sales, nextVersionTask(b, "tally, the file again with a day added", grown))
}

// runSuite times a report straight from the chain's file: for all time, which keeps no rows, and for a period.
func runSuite(b *bench) {
	file := chainSales(b.rows).file(b.folder, wholeYear)
	r := topFlavors(3)
	for _, p := range []period{allTime, ninetyDays} {
		flags, condition := p.selecting()
		args := slices.Concat([]string{"run"}, r.args, flags, []string{file})
		overFile := "CREATE VIEW sales AS FROM read_csv('" + file + "');" + fmt.Sprintf(r.sql, condition)
		inDuckDB := task{name: "duckdb", command: duckdb(overFile)}
		inTally := task{name: "tally run", command: b.tallyOn("none.db", args...), rightAnswer: inDuckDB.command}
		b.compare("chain's file: "+r.title+", "+p.name, b.runs, inDuckDB, inTally)
	}
}

// memorySuite is for the peak of a first load and of a new version, of rows with and without identifiers.
func memorySuite(b *bench) {
	for _, sales := range []generator{wideSales(b.rows), wideTillSales(b.rows)} {
		first := sales.file(b.folder, wholeYear)
		next := sales.file(b.folder, wholeYear.nextDay().corrected())
		b.compare(fmt.Sprintf("%s: load %d sales twice", sales.name, sales.rowsInYear()), 1,
			firstVersionTask(b, "a first load", first),
			nextVersionTask(b, "a new version with corrected rows", next))
	}
}

// windowSuite times an export of 7 days, with one new day and some corrected rows, into a tenth of a year and into
// a whole one.
func windowSuite(b *bench) {
	sales := wideTillSales(b.rows)
	window := sales.file(b.folder, lastDays(6).nextDay().corrected())
	var tasks []task
	for _, days := range []int{daysInYear / 10, daysInYear} {
		history := fmt.Sprint("history", days, ".db")
		b.folder.removeDatabase(history)
		b.folder.execute(b.tallyOn(history, "load", "sales", sales.file(b.folder, lastDays(days)))...)

		allSales := sales.file(b.folder, lastDays(days).nextDay().corrected())
		t := salesTask(b, fmt.Sprintf("into %d rows", days*sales.rowsPerDay), allSales, "load", "sales", window)
		t.before = func() { b.folder.copyDatabase(history, loadDatabase) }
		tasks = append(tasks, t)
	}
	b.compare(fmt.Sprintf("Load a window of 7 days, of %d sales each", sales.rowsPerDay), b.runs, tasks...)
}

// dailySuite times a first update from daily files: at full size, from a year's and from ten years'.
func dailySuite(b *bench) {
	const salesPerDay, kiosks, flavors = 136, 10, 30
	const project = "[[source]]\nname = 'tills'\ntable = 'sales'\nfiles = '*.csv'\n"
	sales := tillSales("daily", salesPerDay, kiosks, flavors)
	fewer := max(daysInYear*b.rows/fullRows, 1)
	var tasks []task
	for _, days := range []int{fewer, 10 * fewer} {
		dir := fmt.Sprint("daily", days)
		for day := 1 - days; day <= 0; day++ {
			file := dir + "/" + dayAt(day).Format(time.DateOnly) + ".csv"
			b.folder.generate(file, func(w io.Writer) { sales.write(w, export{firstDay: day, lastDay: day}) })
		}
		b.folder.generate(dir+"/tally.toml", func(w io.Writer) { fmt.Fprint(w, project) })
		allSales := sales.file(b.folder, lastDays(days))
		tasks = append(tasks, salesTask(b, fmt.Sprint(days, " new files"), allSales, "update", "--config", dir))
	}
	b.compare(fmt.Sprintf("Update from daily files of %d sales", salesPerDay), 1, tasks...)
}

// tracksSuite times a load of GPX files: at full size, of 200 and of 2,000.
func tracksSuite(b *bench) {
	const (
		sumDiary = "SELECT count(*), sum(seconds), sum(distance) FROM diary"
		// Each track takes an hour, and covers 0.09 degrees of a globe with the Earth's radius.
		sumTracks = "SELECT %d, %[1]d * 3600, %[1]d * round(6371000 * radians(0.09))::INT"
	)
	fewer := max(200*b.rows/fullRows, 1)
	var tasks []task
	for _, count := range []int{fewer, 10 * fewer} {
		dir := fmt.Sprint("tracks", count)
		for i := range count {
			start := dayAt(-i).Add(9 * time.Hour)
			b.folder.generate(fmt.Sprintf("%s/%d.gpx", dir, i), func(w io.Writer) { writeTrack(w, start) })
		}
		tasks = append(tasks, task{
			name:        fmt.Sprint(count, " files"),
			before:      fromNothing(b),
			command:     b.tallyOn(loadDatabase, "load", "diary", dir+"/*.gpx", "--set", "runner=Ada"),
			answer:      b.tallyOn(loadDatabase, "sql", "--format", "answer", sumDiary),
			rightAnswer: duckdb(fmt.Sprintf(sumTracks, count)),
		})
	}
	b.compare("Load GPX tracks of an hour each", 1, tasks...)
}

// upgradeSuite times the first write to a database that an earlier tally made, beside a load of the same rows.
func upgradeSuite(b *bench) {
	if b.earlier == "" {
		fmt.Fprintln(b.out, "\nThe suite upgrade is left out, since it needs -earlier")
		return
	}
	year := wideSales(b.rows).file(b.folder, wholeYear)
	b.folder.removeDatabase("earlier.db")
	b.folder.execute(b.earlier, "-q", "--db", "earlier.db", "load", "sales", year)

	load := salesTask(b, "a load of them", year, "load", "sales", year)
	upgrade := salesTask(b, "an alias, which upgrades the file", year, "alias", "kiosk", "typo", nameAt("kiosk", 0))
	upgrade.before = func() { b.folder.copyDatabase("earlier.db", loadDatabase) }
	b.compare("Upgrade a database of sales", b.runs, load, upgrade)
}

// compareFirstLoads times a first load of a year beside the peers', and then some more tasks.
func compareFirstLoads(b *bench, sales generator, more ...task) {
	year := sales.file(b.folder, wholeYear)
	tasks := []task{
		{name: "sqlite3 .import", before: fromNothing(b), command: sqliteImport(loadDatabase, sales.header, year)},
		{name: "duckdb", before: fromNothing(b), command: duckdbImport(loadDatabase, "sales", year)},
		firstVersionTask(b, "tally", year),
	}
	b.compare(fmt.Sprintf("%s: load %d sales", sales.name, sales.rowsInYear()), b.runs, append(tasks, more...)...)
}

// fromNothing returns the step before a task that creates loadDatabase.
func fromNothing(b *bench) func() { return func() { b.folder.removeDatabase(loadDatabase) } }

// salesTask runs tally with some arguments, on a new database unless the caller changes its before. Afterwards that
// must hold the sales in the file allSales.
func salesTask(b *bench, name, allSales string, args ...string) task {
	const sumSales = "SELECT count(*), sum(scoops) FROM "
	return task{
		name:        name,
		before:      fromNothing(b),
		command:     b.tallyOn(loadDatabase, args...),
		answer:      b.tallyOn(loadDatabase, "sql", "--format", "answer", sumSales+"sales"),
		rightAnswer: duckdb(sumSales + "read_csv('" + allSales + "')"),
	}
}

// nextVersionTask loads a file under the path of the version that the task before it loaded.
func nextVersionTask(b *bench, name, file string) task {
	t := salesTask(b, name, file, "load", "sales", "export.csv")
	t.before = func() { b.folder.link(file, "export.csv") }
	return t
}

// firstVersionTask is nextVersionTask on a new database.
func firstVersionTask(b *bench, name, file string) task {
	t := nextVersionTask(b, name, file)
	putInPlace := t.before
	t.before = func() {
		b.folder.removeDatabase(loadDatabase)
		putInPlace()
	}
	return t
}
