package option

import (
	"path/filepath"
	"strings"
)

// Output says where a table goes, and in what format.
type Output struct {
	Format string `flag:"format" help:"the output's «format»"`
	Path   string `flag:"output,o" help:"write to this «file», in the format of its extension, replacing it once the report is whole"`
	// Folder, if it is set, is where Path starts from. Braces in it are plain text.
	Folder string
}

// Report is the flags of report, which run, sql and the outputs of tally.toml share.
type Report struct {
	Selection Selection
	Output    Output
	Pivot     bool `flag:"pivot" help:"lay a ranking out as a grid, with a column for each group and, if the figure adds up, totals"`
	ShowSQL   bool `flag:"show-sql" help:"print the report's SQL, ready for sqlite3, instead of running it"`
}

// Dashboard is the flags of dashboard, which the outputs of tally.toml share.
type Dashboard struct {
	Selection Selection
	Path      string `flag:"output,o" help:"the «file» to write, or - for standard output; with {kiosk}, {runner}, {month} or the like in it, a file for each"`
	Title     string `flag:"title" help:"the «text» that heads the page, such as the organisation's name"`
	Currency  string `flag:"currency" help:"the «sign» or code to show with money, such as € or kr; nothing is converted"`
	// Folder is as in Output.
	Folder string
}

// IsReportFile reports whether the name of a report is a FILE.sql, and not that of a built-in one.
func IsReportFile(name string) bool { return strings.EqualFold(filepath.Ext(name), ".sql") }
