package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/tally/tally/cmd/tally/internal/config"
	"github.com/tally/tally/cmd/tally/internal/pattern"
	"github.com/tally/tally/store"
)

// output is an [[output]] of tally.toml.
type output struct {
	table config.Table
	keys  *pflag.FlagSet

	reportName, file string
	reportFiles      []string
	// path is file from the current folder, and paths matches what it stands for.
	path  string
	paths pattern.Pattern

	// Either dashboard is set, or report and definition are.
	dashboard  *dashboardOptions
	report     reportOptions
	definition store.Definition
}

const dashboardName = "dashboard"

// outputKeys returns the keys of an output, and the command whose flags most of them are.
func outputKeys(a *app, o *output) (*pflag.FlagSet, *cobra.Command) {
	own, cmd := pflag.NewFlagSet("", pflag.ContinueOnError), &cobra.Command{}
	own.StringVar(&o.reportName, "report", "", "the `report`: dashboard, a built-in report, or FILE.sql")
	own.StringVar(&o.file, "file", "", "the `path` to write, in the format of its extension; with {kiosk} or {type}, a file for each")
	if o.dashboard == nil {
		o.report.register(a, cmd)
	} else {
		own.StringArrayVar(&o.reportFiles, "reports", nil, "a `FILE.sql` of your own to add to the dashboard; repeatable")
		o.dashboard.register(a, cmd)
	}
	return keysOf(cmd, own), cmd
}

// resolve sets the output's flags from its keys, and checks them as its command would.
func (o *output) resolve(a *app, p *project) error {
	if slices.ContainsFunc(o.table.Keys, func(key config.Key) bool {
		return key.Name == "report" && slices.Equal(key.Values, []string{dashboardName})
	}) {
		o.dashboard = &dashboardOptions{}
	}
	keys, cmd := outputKeys(a, o)
	o.keys = keys
	if err := cmp.Or(setKeys(keys, o.table), requireKeys(o.table, "report", "file"), checkPaths(o.table, "report", "reports", "file")); err != nil {
		return err
	}
	if hasStrayBackslash(o.file) {
		return &config.Error{Line: lineOf(o.table, "file"), Cause: "file holds a backslash", Hint: config.BackslashHint}
	}
	o.path, o.paths = inFolder(p.folder, o.file), pattern.New(p.folder, o.file)
	if o.path == "-" || strings.ContainsAny(strings.NewReplacer("{kiosk}", "", "{type}", "").Replace(o.file), "*{") {
		return &config.Error{
			Line: lineOf(o.table, "file"), Cause: fmt.Sprintf("an output cannot be written to %q", o.file),
			Hint: "name one file, or one for each {kiosk} or {type}",
		}
	}
	err := cmd.Flags().Set("output", o.path)
	if err != nil {
		return err
	}
	for i, name := range o.reportFiles {
		o.reportFiles[i] = inFolder(p.folder, name)
	}
	if isReportFile(o.reportName) {
		o.reportName = inFolder(p.folder, o.reportName)
	}
	if o.dashboard != nil {
		err = o.dashboard.resolve(a, o.reportFiles)
	} else {
		o.definition, err = o.report.resolveNamed(a, o.reportName, p.path)
	}
	usual := "report"
	if err != nil && (strings.Contains(err.Error(), "-o ") || strings.Contains(err.Error(), "extension")) {
		usual = "file"
	}
	return atItsKey(err, o.table, usual, keys)
}

// write writes the output, and makes its folder if need be. alerts are for the top of a dashboard.
func (o *output) write(ctx context.Context, a *app, alerts []string) error {
	folder := o.paths.Root()
	if o.paths.IsPlain() {
		folder = filepath.Dir(folder)
	}
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return fileError(folder, err)
	}
	if o.dashboard == nil {
		return o.report.run(ctx, a, a.store(), o.definition)
	}
	o.dashboard.alerts = alerts
	return o.dashboard.run(ctx, a)
}

// resolveOutputs checks every output.
func (p *project) resolveOutputs(a *app) error {
	for _, o := range p.outputs {
		if err := o.resolve(a, p); err != nil {
			return p.located(err)
		}
	}
	return p.located(p.checkWritten(a))
}
