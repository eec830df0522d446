package api

import "io"

// Mode answers the question that a file may raise about rows which were loaded before.
type Mode int

// The modes of a load. docs/reloading.md has the rule.
const (
	// Recognise gives no answer, so that a question stops the load.
	Recognise Mode = iota
	// Merge takes a file for a new version, and takes nothing back.
	Merge
	// Replace puts a file in place of the last one from its path.
	Replace
	// Again adds every row.
	Again
	// Refresh takes a file for a new version, from which rows may vanish.
	Refresh
	// Append takes a file for another source.
	Append
)

// Flag returns the name of the mode's flag, or "" for Recognise.
func (m Mode) Flag() string {
	return [...]string{"", "merge", "replace", "again", "refresh", "append"}[m]
}

// AutoSite is the LoadOptions.Site that gives each row its own host.
const AutoSite = "auto"

// LoadOptions say how to read files. The zero value reads whatever a file makes plain.
//
// A field with a flag tag is a flag of load and run, and a key of tally.toml. In its
// help, «these quotes» stand around the name of the value.
type LoadOptions struct {
	Preset        string   `flag:"preset" help:"read the files as the known export with this «name», or as none; otherwise their headers decide"`
	Input         string   `flag:"input" help:"the files' «format», if their content misleads"`
	Encoding      string   `flag:"encoding" help:"the files' encoding, by «name», such as windows-1251"`
	Delimiter     string   `flag:"delimiter" help:"the «character» between cells, or tab"`
	Sheet         string   `flag:"sheet" help:"read the workbook's sheet, or the zip archive's file, with this «name»; or each that fits a pattern, such as '*' or '{kiosk}'"`
	LogFormat     string   `flag:"log-format" help:"the «layout» of a log's lines, in nginx's variables, such as '$time_local $status $request'"`
	NoHeader      bool     `flag:"no-header" help:"the first row is data, so columns go by their numbers"`
	Map           []string `flag:"map" help:"take a field from a column, as «FIELD=HEADER», FIELD=#3, FIELD=A+B to join two, or FIELD=A|B for the first that has a value"`
	Set           []string `flag:"set" help:"give a field one value in every row, as «FIELD=VALUE»; date= ignores dates"`
	Default       []string `flag:"default" help:"give a field a value where its cell is blank or it has no column, as «FIELD=VALUE»"`
	Where         []string `flag:"where" help:"keep only the rows where «HEADER=VALUE», or HEADER!=VALUE; with ~ or !~, where the cell holds the text or does not"`
	Fill          []string `flag:"fill" help:"in the column with this «header», a blank cell repeats the one above"`
	Refunds       []string `flag:"refunds" help:"make the quantities negative in the rows where «HEADER=VALUE»"`
	Void          []string `flag:"void" help:"pass over voided sales, marked by «HEADER=VALUE» as for --where; HEADER=*TEXT matches a cell's end"`
	NoSale        []string `flag:"no-sale" help:"pass over tips and other rows that are not sales, marked by «HEADER=VALUE» as for --void"`
	Order         string   `flag:"order" help:"the «header» of an order's number; --fill then stays within an order"`
	Discount      string   `flag:"discount" help:"the «header» of a discount to subtract from each row's money"`
	OrderDiscount string   `flag:"order-discount" help:"the «header» of an order's whole discount, to share among its rows by price"`
	OrderRefund   string   `flag:"order-refund" help:"the «header» of an order's refunded amount; such orders get a warning"`
	StopAt        string   `flag:"stop-at" help:"the table ends above the row whose first cell is this «text»"`
	Across        string   `flag:"across" help:"there is a column for each flavor, type or date, from «FIRST..LAST»"`
	Split         string   `flag:"split" help:"the «text» between several flavors in one cell"`
	Timezone      string   `flag:"timezone" help:"convert times that are in UTC or have an offset to this «zone», such as Europe/Berlin"`
	Clock         string   `flag:"clock" help:"the files' «clock»: utc if their times are in UTC but do not say so, or local to ignore the zone that they name"`
	NoBots        *bool    `flag:"no-bots" help:"leave out the visits of crawlers; this is the default for an access log, and =false keeps them"`
	NoAssets      *bool    `flag:"no-assets" help:"leave out styles, scripts, images, feeds and the like; this is the default for an access log, and =false keeps them"`
	TidyPaths     bool     `flag:"tidy-paths" help:"drop a path's closing /"`
	Site          string   `flag:"site" help:"put this «name» before each page's code, or with auto each row's own host"`
	Decimal       string   `flag:"decimal" help:"the decimal «mark»: . or ,"`
	DateOrder     string   `flag:"date-order" help:"the «order» of a date like 01/02/2026: dmy or mdy"`
	Unit          []string `flag:"unit" help:"the «unit» of distances: m, km, mi or yd, or TYPE=UNIT for one type"`
	DurationUnit  string   `flag:"duration-unit" help:"the «unit» of durations whose header names none: ms, s, min or h"`
	Missing       []string `flag:"missing" help:"a «value» that stands for an unknown distance, such as 0"`
	KeepQuery     bool     `flag:"keep-query" help:"keep a URL's ?query as part of its page code"`
	SkipBad       bool     `flag:"skip-bad" help:"store the good rows, and warn of the bad ones"`
	Source        string   `flag:"source" help:"the «name» of the till, watch or server that the files come from"`

	Mode Mode
	// Rejects, if set, is given the bad rows under their header, before anything is stored.
	Rejects io.Writer
	// Progress, if set, is called often, with what is being done and how far along it is.
	// The calls come one at a time, but not all from one goroutine.
	Progress func(step string, done, total int64)
}
