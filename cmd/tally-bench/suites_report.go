package main

import (
	"fmt"
	"slices"
)

// reportRunsPerLoad gives a report more runs than a load, since it is short and its times vary more.
const reportRunsPerLoad = 5

// wideSelection is how many kiosks a report on the wide sales selects: a tenth of them.
const wideSelection = kioskCount / 10

// period is some days, or all time if it has none.
type period struct{ name, since, until string }

var (
	allTime    = period{name: "all time"}
	week       = period{"a week", "2025-06-02", "2025-06-08"}
	month      = period{"a calendar month", "2025-06-01", "2025-06-30"}
	quarter    = period{"a quarter", "2025-04-01", "2025-06-30"}
	thirtyDays = period{"30 days from mid-month", "2025-06-17", "2025-07-16"}
	ninetyDays = period{"90 days from mid-month", "2025-06-17", "2025-09-14"}
)

// selecting returns the flags that select the period in tally, and the condition that does in SQL.
func (p period) selecting() (flags []string, condition string) {
	if p == allTime {
		return nil, "true"
	}
	return []string{"--since", p.since, "--until", p.until}, fmt.Sprintf("date BETWEEN '%s' AND '%s'", p.since, p.until)
}

// reportSuite times the customer's three reports on the wide logs.
func reportSuite(b *bench) {
	periods := []period{allTime, month, quarter, week}
	compareReport(b, databasesOf(b, wideSales(b.rows)), topFlavors(wideSelection), periods...)
	compareReport(b, databasesOf(b, wideSales(b.rows)), topFlavorsByKiosk, allTime)
	compareReport(b, databasesOf(b, diary(b.rows)), aboveAverage(), periods...)
	compareReport(b, siteDatabases(b), topBigram, periods...)
}

// statusSuite times the status of the chain's sales beside its simplest report.
func statusSuite(b *bench) {
	const standings = `
		SELECT 'source,name,rows,last_date,state';
		SELECT 'sales', kiosk, count(*), max(date), 'ok' FROM sales GROUP BY kiosk ORDER BY kiosk`
	chain := databasesOf(b, chainSales(b.rows))
	report, _ := reportTasks(b, chain, topFlavors(3), allTime)
	report.name = "top-flavors"
	b.compare(chain+": status", reportRunsPerLoad*b.runs, report, task{
		name:        "status",
		command:     b.tallyOn(chain+".db", "status", "--format", "csv"),
		rightAnswer: duckdbOn(chain, standings),
	})
}

// moneySuite times the reports on revenue, hours, pace and bests.
func moneySuite(b *bench) {
	sales := databasesOf(b, wideTillSales(b.rows))
	for _, r := range []report{revenueOf("flavor"), revenueOf("kiosk"), busyHours} {
		compareReport(b, sales, r, allTime)
	}
	compareReport(b, databasesOf(b, diary(b.rows)), pace, allTime)
	compareReport(b, databasesOf(b, diary(b.rows)), bests, allTime, month)
	compareWithExclusion(b, databasesOf(b, chainSales(b.rows)))
}

// compareWithExclusion times sales-summary with one flavor excluded, as a shop would exclude its cones.
func compareWithExclusion(b *bench, databases string) {
	flavor := nameAt("flavor", 0)
	b.folder.copyDatabase(databases+".db", "excluding.db")
	b.folder.execute(b.tallyOn("excluding.db", "exclude", "flavor", flavor)...)
	sql := fmt.Sprintf(salesSummary.sql, "flavor <> '"+flavor+"'")
	inDuckDB := task{name: "duckdb", command: duckdbOn(databases, sql)}
	inTally, _ := reportTasks(b, "excluding", salesSummary, allTime)
	inTally.rightAnswer = inDuckDB.command
	b.compare(databases+": sales-summary, one flavor excluded", reportRunsPerLoad*b.runs, inTally, inDuckDB)
}

// editSuite times a report before and after one row is changed in the sqlite3 shell. The change decides the answer.
func editSuite(b *bench) {
	sales := databasesOf(b, wideSales(b.rows))
	edit := func(rowID int) string {
		const update = "UPDATE sales SET scoops = 1000000, kiosk = '%s' WHERE rowid = %d"
		return fmt.Sprintf(update, nameAt("kiosk", 0), rowID)
	}
	middleRow := b.rows / 2
	b.folder.copyDatabase(sales+".db", "edited.db")
	b.folder.execute("sqlite3", "edited.db", edit(middleRow))
	if !isMissingPeer("duckdb") {
		b.folder.copyDatabase(sales+".duckdb", "edited.duckdb")
		// DuckDB counts rows from 0.
		b.folder.execute(duckdb(edit(middleRow-1), "edited.duckdb")...)
	}
	r := topFlavors(wideSelection)
	asLoaded, _ := reportTasks(b, sales, r, allTime)
	asLoaded.name = "as loaded"
	edited, _ := reportTasks(b, "edited", r, allTime)
	edited.name = "after the edit"
	b.compare(sales+": "+r.title+", and one row edited", reportRunsPerLoad*b.runs, asLoaded, edited)
}

// databasesOf loads a year of a log into tally's NAME.db and DuckDB's NAME.duckdb, once in a run, and returns NAME.
func databasesOf(b *bench, log generator) string {
	if !b.isLoaded[log.name] {
		loadAnew(b, log, wholeYear)
	}
	return log.name
}

// siteDatabases is databasesOf for the visits, with their pages.
func siteDatabases(b *bench) string {
	log := visits(b.rows)
	if !b.isLoaded[log.name] {
		loadAnew(b, log, wholeYear)
		loadIntoBoth(b, log.name, pages.table, pages.file(b.folder, lastDays(1)))
	}
	return log.name
}

// loadAnew makes the two databases of a log from an export, in place of any from an earlier run.
func loadAnew(b *bench, log generator, e export) {
	b.isLoaded[log.name] = true
	b.folder.removeDatabase(log.name + ".db")
	b.folder.removeDatabase(log.name + ".duckdb")
	loadIntoBoth(b, log.name, log.table, log.file(b.folder, e))
}

func loadIntoBoth(b *bench, databases, table, file string) {
	b.folder.execute(b.tallyOn(databases+".db", "load", table, file)...)
	b.folder.execute(duckdbImport(databases+".duckdb", table, file)...)
}

// compareReport times a report in tally and in DuckDB, for each of some periods.
func compareReport(b *bench, databases string, r report, periods ...period) {
	for _, p := range periods {
		inTally, inDuckDB := reportTasks(b, databases, r, p)
		b.compare(databases+": "+r.title+", "+p.name, reportRunsPerLoad*b.runs, inTally, inDuckDB)
	}
}

func reportTasks(b *bench, databases string, r report, p period) (inTally, inDuckDB task) {
	flags, condition := p.selecting()
	args := slices.Concat([]string{"report"}, r.args, flags)
	inDuckDB = task{name: "duckdb", command: duckdbOn(databases, fmt.Sprintf(r.sql, condition))}
	inTally = task{name: "tally", command: b.tallyOn(databases+".db", args...), rightAnswer: inDuckDB.command}
	return inTally, inDuckDB
}

// duckdbOn returns the command that prints the rows of some SQL from NAME.duckdb.
func duckdbOn(databases, sql string) []string { return duckdb(sql, "-readonly", databases+".duckdb") }
