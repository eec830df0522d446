package cli

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/tally/tally/cmd/tally/internal/project/config"
	"github.com/tally/tally/cmd/tally/internal/project/pattern"
	"github.com/tally/tally/cmd/tally/internal/show/dashboard"
)

// output is an [[output]] of tally.toml. Its keys are these, and the flags of report or dashboard.
type output struct {
	Report    string        `flag:"report" help:"the «report»: dashboard, a built-in report, or FILE.sql"`
	File      string        `flag:"file" help:"the «path» to write, in the format of its extension; with {kiosk} or {type}, a file for each"`
	TimeLimit time.Duration `flag:"time-limit" help:"the output fails if one of its files takes longer than this «time», such as 10m; the default is 1m"`

	toml config.Table
	// paths matches the files that File stands for, and queries are the FILE.sql that it reads.
	paths   pattern.Pattern
	queries []string
	// dashboard is nil for a report.
	dashboard *dashboardOptions
	report    reportOptions
}

// keys returns the output's keys.
func (o *output) keys() *pflag.FlagSet {
	keys := flagsOf(o)
	if o.dashboard == nil {
		return bind(keys, &o.report)
	}
	keys.StringArrayVar(&o.queries, "reports", nil, "a `FILE.sql` of your own to add to the dashboard; repeatable")
	return bind(keys, o.dashboard)
}

// newOutput reads an output, and checks it as its command would. Its paths start from folder.
func newOutput(a *app, toml config.Table, folder string) (*output, error) {
	o := &output{toml: toml, TimeLimit: time.Minute}
	if slices.Equal(toml.Key("report").Values, []string{"dashboard"}) {
		o.dashboard = &dashboardOptions{}
	}
	keys := o.keys()
	if err := setKeys(keys, toml, "report", "file"); err != nil {
		return nil, err
	}
	withoutPlaces := strings.NewReplacer("{kiosk}", "", "{type}", "").Replace(o.File)
	switch {
	case hasStrayBackslash(o.File):
		return nil, badFlag("file", "holds a backslash", config.BackslashHint)
	case o.File == "-" || strings.ContainsAny(withoutPlaces, "*{"):
		return nil, badFlag("file", fmt.Sprintf("cannot be %q", o.File), "name one file, or one for each {kiosk} or {type}")
	case o.TimeLimit <= 0:
		return nil, badFlag("time-limit", "must be more than 0", "")
	}
	o.paths, o.File = pattern.New(folder, o.File), inFolder(folder, o.File)
	for i, query := range o.queries {
		o.queries[i] = inFolder(folder, query)
	}
	if o.dashboard != nil {
		o.dashboard.Path, o.dashboard.output.timeLimit = o.File, o.TimeLimit
		return o, o.dashboard.resolve(a, keys, o.queries)
	}
	if isReportFile(o.Report) {
		o.Report = inFolder(folder, o.Report)
		o.queries = []string{o.Report}
	}
	o.report.Output.Path, o.report.Output.timeLimit = o.File, o.TimeLimit
	return o, o.report.resolveNamed(a, keys, o.Report)
}

// write writes the output, and makes its folder if need be. sources are for the alerts of a dashboard.
func (o *output) write(ctx context.Context, a *app, sources []dashboard.SourceStatus) error {
	if o.paths.IsPlain() {
		if err := makeFolderOf(o.File); err != nil {
			return err
		}
	}
	if o.dashboard != nil {
		return o.dashboard.write(ctx, a, sources)
	}
	return o.report.write(ctx, a, a.store())
}
