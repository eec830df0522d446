package project

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/tally/tally/cmd/tally/internal/cli/option"
	"github.com/tally/tally/cmd/tally/internal/paths"
	"github.com/tally/tally/cmd/tally/internal/project/pattern"
)

// usualTimeLimit is far more than any built-in report needs, and keeps an endless query from holding up cron.
const usualTimeLimit = time.Minute

// OutputEntry is an [[output]] of tally.toml. Its keys are the tagged fields, and the flags of report or dashboard.
// Its own paths are from the current folder.
type OutputEntry struct {
	Report    string        `flag:"report" help:"the «report»: dashboard, a built-in report, or FILE.sql"`
	File      string        `flag:"file" help:"the «path» to write, in the format of its extension; with {kiosk}, {runner}, {month} or the like, a file for each"`
	TimeLimit time.Duration `flag:"time-limit" help:"the output fails if one of its files takes longer than this «time», such as 10m; the default is 1m"`

	// One of these is nil. The other holds the flags of the command that writes the output, with File as its -o.
	ReportFlags    *option.Report
	DashboardFlags *option.Dashboard
	// Keys says which keys were given.
	Keys *pflag.FlagSet
	// QueryFiles are the FILE.sql that the output reads.
	QueryFiles []string

	written entry
	// files matches the files that File stands for.
	files pattern.Pattern
}

// blankReportEntry returns the output of a report, before any key is set.
func blankReportEntry() *OutputEntry {
	o := &OutputEntry{TimeLimit: usualTimeLimit, ReportFlags: &option.Report{}}
	o.Keys = option.FlagsOf(o, o.ReportFlags)
	return o
}

// blankDashboardEntry returns the output of the dashboard, before any key is set.
func blankDashboardEntry() *OutputEntry {
	o := &OutputEntry{TimeLimit: usualTimeLimit, DashboardFlags: &option.Dashboard{}}
	o.Keys = option.FlagsOf(o)
	o.Keys.StringArrayVar(&o.QueryFiles, "reports", nil, "a `FILE.sql` of your own to add to the dashboard; repeatable")
	option.Bind(o.Keys, o.DashboardFlags)
	return o
}

// newOutputEntry reads an output, and checks the keys that are no flags of a command. Its paths start from folder.
func newOutputEntry(written entry, folder string) (*OutputEntry, error) {
	o := blankReportEntry()
	if slices.Equal(written.key("report").values, []string{"dashboard"}) {
		o = blankDashboardEntry()
	}
	o.written = written
	if err := setKeys(o.Keys, written, "report", "file"); err != nil {
		return nil, err
	}
	if err := checkOutputFile(o.File); err != nil {
		return nil, err
	}
	if o.TimeLimit <= 0 {
		return nil, option.Bad("time-limit", "must be more than 0", "")
	}
	o.placeIn(folder)
	return o, nil
}

func checkOutputFile(file string) error {
	if hasStrayBackslash(file) {
		return option.Bad("file", "holds a backslash", backslashHint)
	}
	if _, err := option.SplitOf(file); err != nil {
		return err
	}
	withoutBraces := option.FillBraces(file, nil)
	if file == "-" || strings.ContainsAny(withoutBraces, "*{") {
		const hint = "name one file, or one for each {kiosk}, {month} or the like"
		return option.Bad("file", fmt.Sprintf("cannot be %q", file), hint)
	}
	return nil
}

// placeIn turns paths that start from a folder into paths from the current one.
func (o *OutputEntry) placeIn(folder string) {
	o.files = pattern.ForOutput(folder, o.File)
	asWritten := o.File
	o.File = paths.InFolder(folder, o.File)
	if o.DashboardFlags != nil {
		o.DashboardFlags.Path = asWritten
		o.DashboardFlags.Folder = folder
		for i, file := range o.QueryFiles {
			o.QueryFiles[i] = paths.InFolder(folder, file)
		}
		return
	}
	o.ReportFlags.Output.Path = asWritten
	o.ReportFlags.Output.Folder = folder
	if option.IsReportFile(o.Report) {
		o.Report = paths.InFolder(folder, o.Report)
		o.QueryFiles = []string{o.Report}
	}
}

// Line returns the line on which the output starts.
func (o *OutputEntry) Line() int { return o.written.line }

// MakeFolder makes the folder of an output that is one file. Where there is a file for each name or period, the
// folders are known only as the files are written.
func (o *OutputEntry) MakeFolder() error {
	if !o.files.IsPlain() {
		return nil
	}
	return paths.MakeFolderOf(o.File)
}
