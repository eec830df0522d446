package cli

import (
	"cmp"
	"context"
	"errors"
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
	if o.path == "-" || o.paths.Matches(p.path) {
		return &config.Error{Line: lineOf(o.table, "file"), Cause: fmt.Sprintf("an output cannot be written to %q", o.file), Hint: "name another file"}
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
	for i, o := range p.outputs {
		if err := o.resolve(a, p); err != nil {
			return p.located(err)
		}
		if j := slices.IndexFunc(p.outputs[:i], func(other *output) bool { return other.path == o.path }); j >= 0 {
			return p.located(&config.Error{Line: lineOf(o.table, "file"), Cause: fmt.Sprintf("the output on line %d has that file too", p.outputs[j].table.Line)})
		}
	}
	return nil
}

// isOurs returns a function that reports whether a path is an output, or another file of tally's own.
func (p *project) isOurs(a *app) func(path string) bool {
	var ours []os.FileInfo
	database, _ := filepath.Abs(a.db)
	paths := []string{p.path, database, database + "-wal", database + "-shm", database + "-journal"}
	for _, s := range p.sources {
		paths = append(paths, s.load.rejects)
	}
	for _, o := range p.outputs {
		matches, _ := o.paths.Find()
		paths = append(append(paths, o.reportName), o.reportFiles...)
		for _, m := range matches {
			paths = append(paths, m.Path)
		}
	}
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil {
			ours = append(ours, info)
		}
	}
	return func(path string) bool {
		info, err := os.Stat(path)
		// The database's journals come and go.
		return strings.HasPrefix(filepath.Base(path), filepath.Base(database)+"-") && a.store().Owns(path) ||
			err == nil && slices.ContainsFunc(ours, func(own os.FileInfo) bool { return os.SameFile(own, info) })
	}
}

// written lists what an update writes besides the database: each path as tally.toml has it, with its pattern and line.
type written struct {
	file  string
	paths pattern.Pattern
	line  int
}

func (p *project) written() (all []written) {
	for _, o := range p.outputs {
		all = append(all, written{o.file, o.paths, lineOf(o.table, "file")})
	}
	for _, s := range p.sources {
		if s.load.rejects != "" {
			file, _ := filepath.Rel(p.folder, s.load.rejects)
			all = append(all, written{cmp.Or(file, s.load.rejects), pattern.New(s.load.rejects, ""), lineOf(s.table, "rejects")})
		}
	}
	return all
}

// unclaimed returns the outputs that no update has written yet. It refuses one that would take the
// place of an input: a file that a source names, or one that it matches and can read rows from.
func (p *project) unclaimed(ctx context.Context, a *app) (files []string, err error) {
	var claimed []string
	err = a.store().Read(ctx, func(r *store.Reader) (err error) {
		claimed, err = r.Outputs()
		return err
	})
	if err != nil && !errors.Is(err, store.ErrNoData) {
		return nil, err
	}
	for _, w := range p.written() {
		isNew := !slices.Contains(claimed, w.file)
		if isNew {
			files = append(files, w.file)
		}
		for _, s := range p.sources {
			if input := s.overwrittenBy(ctx, p.folder, w.paths, isNew); input != "" {
				return nil, p.located(&config.Error{
					Line: w.line, Cause: fmt.Sprintf("this would overwrite %s, which is an input of the source %q", input, s.name),
					Hint: "name another file; if that one is an old output, delete it",
				})
			}
		}
	}
	return files, nil
}

// overwrittenBy returns an input of the source that an output would take the place of, or "".
func (s *source) overwrittenBy(ctx context.Context, folder string, output pattern.Pattern, isNew bool) string {
	for _, path := range s.files {
		input := patternOf(folder, path)
		if input.IsPlain() && output.Matches(input.Root()) {
			return input.Root()
		}
		if !isNew {
			continue
		}
		matches, _ := input.Find()
		for _, m := range matches {
			if !output.Matches(m.Path) {
				continue
			}
			if preview, _ := store.DryRun(ctx, s.tableName, sourceOf(m), s.load.LoadOptions); preview != nil && preview.Count > 0 {
				return m.Path
			}
		}
	}
	return ""
}
