package main

import (
	"fmt"
	"os/exec"
	"regexp"
	"slices"
	"strings"
)

// peers are the programs that tally is measured against. The benchmark runs without them.
var peers = []string{"sqlite3", "duckdb", "goaccess"}

func isMissingPeer(program string) bool {
	_, err := exec.LookPath(program)
	return err != nil && slices.Contains(peers, program)
}

// versionNumber finds a peer's version in what --version prints.
var versionNumber = regexp.MustCompile(`\d+(\.\d+)+`)

// duckdb returns the command that prints the rows of some SQL, with spaces between their cells.
func duckdb(sql string, args ...string) []string {
	shell := []string{"duckdb", "-batch", "-list", "-noheader", "-separator", " "}
	return slices.Concat(shell, args, []string{"-c", sql})
}

// duckdbImport returns the command that loads a CSV file. It keeps money exact, as tally does.
func duckdbImport(database, table, file string) []string {
	const types = "['BIGINT', 'DECIMAL(12, 2)', 'TIME', 'DATE', 'VARCHAR']"
	const create = "CREATE TABLE %s AS FROM read_csv('%s', header = true, auto_type_candidates = %s)"
	return duckdb(fmt.Sprintf(create, table, file, types), database)
}

// sqliteImport returns the command that loads a CSV file of sales, which has some header.
func sqliteImport(database, header, file string) []string {
	create := "CREATE TABLE sales (" + strings.Replace(header, "scoops", "scoops INTEGER", 1) + ")"
	return []string{"sqlite3", database, create, ".import --csv --skip 1 " + file + " sales"}
}
