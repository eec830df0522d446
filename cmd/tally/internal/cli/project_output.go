package cli

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/tally/tally/cmd/tally/internal/config"
	"github.com/tally/tally/cmd/tally/internal/dashboard"
	"github.com/tally/tally/cmd/tally/internal/pattern"
	"github.com/tally/tally/store"
)

// output is an [[output]] of tally.toml. Only toml is set until resolve is called.
type output struct {
	toml config.Table
	keys *pflag.FlagSet

	// These are the keys report, file and reports.
	reportName, file string
	reportFiles      []string
	// path is file from the current folder, and paths matches the files that it stands for.
	path  string
	paths pattern.Pattern

	// Either dashboard is set, or report and definition are.
	dashboard  *dashboardOptions
	report     reportOptions
	definition store.Definition
}

// outputKeys returns the keys of an output, and the command whose flags most of them are.
func outputKeys(a *app, o *output) (*pflag.FlagSet, *cobra.Command) {
	own := pflag.NewFlagSet("", pflag.ContinueOnError)
	own.StringVar(&o.reportName, "report", "", "the `report`: dashboard, a built-in report, or FILE.sql")
	own.StringVar(&o.file, "file", "", "the `path` to write, in the format of its extension; with {kiosk} or {type}, a file for each")
	cmd := &cobra.Command{}
	if o.dashboard == nil {
		o.report.register(a, cmd)
	} else {
		own.StringArrayVar(&o.reportFiles, "reports", nil, "a `FILE.sql` of your own to add to the dashboard; repeatable")
		o.dashboard.register(a, cmd)
	}
	return keysOf(cmd, own), cmd
}

// resolveOutputs checks every output.
func (p *project) resolveOutputs(a *app) error {
	for _, o := range p.outputs {
		if err := o.resolve(a, p); err != nil {
			return p.located(err)
		}
	}
	return p.located(checkTargets(p, a.store()))
}

// resolve sets the output's flags from its keys, and checks them as its command would.
func (o *output) resolve(a *app, p *project) error {
	if slices.Equal(o.toml.Key("report").Values, []string{"dashboard"}) {
		o.dashboard = &dashboardOptions{}
	}
	keys, cmd := outputKeys(a, o)
	o.keys = keys
	if err := setKeys(keys, o.toml); err != nil {
		return err
	}
	if err := requireKeys(o.toml, "report", "file"); err != nil {
		return err
	}
	if err := o.resolvePaths(p.folder); err != nil {
		return err
	}
	if err := cmd.Flags().Set("output", o.path); err != nil {
		return err
	}

	var err error
	if o.dashboard != nil {
		err = o.dashboard.resolve(a, o.reportFiles)
	} else {
		o.definition, err = o.report.resolveNamed(a, o.reportName, p.path)
	}
	if errors.As(err, new(pathError)) {
		return atItsKey(err, o.toml, "file", keys)
	}
	return atItsKey(err, o.toml, "report", keys)
}

// resolvePaths checks the output's paths, which start from folder, and makes them start from the current one.
func (o *output) resolvePaths(folder string) error {
	if err := checkPaths(o.toml, "report", "reports", "file"); err != nil {
		return err
	}
	line := o.toml.LineOf("file")
	if hasStrayBackslash(o.file) {
		return &config.Error{Line: line, Cause: "file holds a backslash", Hint: config.BackslashHint}
	}
	o.path = inFolder(folder, o.file)
	o.paths = pattern.New(folder, o.file)
	withoutPlaces := strings.NewReplacer("{kiosk}", "", "{type}", "").Replace(o.file)
	if o.path == "-" || strings.ContainsAny(withoutPlaces, "*{") {
		return &config.Error{
			Line:  line,
			Cause: fmt.Sprintf("an output cannot be written to %q", o.file),
			Hint:  "name one file, or one for each {kiosk} or {type}",
		}
	}
	for i, name := range o.reportFiles {
		o.reportFiles[i] = inFolder(folder, name)
	}
	if isReportFile(o.reportName) {
		o.reportName = inFolder(folder, o.reportName)
	}
	return nil
}

// write writes the output, and makes its folder if need be. sources are for the alerts of a dashboard.
func (o *output) write(ctx context.Context, a *app, sources []dashboard.Source) error {
	folder := o.paths.Root()
	if o.paths.IsPlain() {
		folder = filepath.Dir(folder)
	}
	if err := makeFolder(folder); err != nil {
		return err
	}
	if o.dashboard != nil {
		return o.dashboard.run(ctx, a, sources)
	}
	return o.report.run(ctx, a, a.store(), o.definition)
}
