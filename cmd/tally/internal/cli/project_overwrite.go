package cli

import (
	"context"
	"fmt"
	"os"
	"slices"

	"github.com/tally/tally/cmd/tally/internal/config"
	"github.com/tally/tally/cmd/tally/internal/pattern"
	"github.com/tally/tally/store"
)

// This file refuses a tally.toml in which an update would overwrite what it reads.

// target is what an update writes: the files of an output, or a file of rejects.
type target struct {
	paths pattern.Pattern
	// line is where tally.toml names it.
	line int
}

func targetsOf(p *project) (targets []target) {
	for _, o := range p.outputs {
		targets = append(targets, target{o.paths, o.toml.LineOf("file")})
	}
	for _, s := range p.sources {
		if s.load.rejects != "" {
			targets = append(targets, target{pattern.Plain(s.load.rejects), s.toml.LineOf("rejects")})
		}
	}
	return targets
}

// definingFiles returns the paths of tally.toml and of the reports that it names.
func definingFiles(p *project) []string {
	paths := []string{p.path}
	for _, o := range p.outputs {
		if isReportFile(o.reportName) {
			paths = append(paths, o.reportName)
		}
		paths = append(paths, o.reportFiles...)
	}
	return paths
}

// checkTargets refuses a target that is tally.toml, a report, the database or another target.
func checkTargets(p *project, database *store.Store) error {
	targets, defining := targetsOf(p), definingFiles(p)
	for i, t := range targets {
		twin := slices.IndexFunc(targets[:i], func(other target) bool { return other.paths.Equal(t.paths) })
		taken := slices.IndexFunc(defining, t.paths.Matches)
		var cause string
		switch {
		case twin >= 0:
			cause = fmt.Sprintf("line %d names that file too", targets[twin].line)
		case taken >= 0:
			cause = "this would overwrite " + defining[taken]
		case t.paths.IsPlain() && database.Owns(t.paths.Root()):
			cause = "this would overwrite the database"
		default:
			continue
		}
		return &config.Error{Line: t.line, Cause: cause, Hint: "name another file"}
	}
	return nil
}

// protectInputs refuses a target that is an input: a file that a source names,
// or an unclaimed one that it matches and can read rows from.
func protectInputs(ctx context.Context, p *project, c claims) error {
	for _, t := range targetsOf(p) {
		existing, _ := t.paths.Find()
		var unclaimed []os.FileInfo
		for _, m := range existing {
			if info, err := os.Stat(m.Path); err == nil && !c.has(m.Path) {
				unclaimed = append(unclaimed, info)
			}
		}
		for _, s := range p.sources {
			if input := overwrittenInput(ctx, s, p.folder, t, unclaimed); input != "" {
				return p.located(&config.Error{
					Line:  t.line,
					Cause: fmt.Sprintf("this would overwrite %s, which is an input of the source %q", input, s.name),
					Hint:  "name another file; if that one is an old output, delete it",
				})
			}
		}
	}
	return nil
}

// overwrittenInput returns an input of a source that a target would take the
// place of, or "". unclaimed are the target's files that no update has written.
func overwrittenInput(ctx context.Context, s *source, folder string, t target, unclaimed []os.FileInfo) string {
	for _, path := range s.files {
		input := patternOf(folder, path)
		if input.IsPlain() && t.paths.Matches(input.Root()) {
			return input.Root()
		}
		if len(unclaimed) == 0 {
			continue
		}
		matches, _ := input.Find()
		for _, m := range matches {
			if !leadsTo(m.Path, unclaimed...) {
				continue
			}
			preview, _ := store.DryRun(ctx, s.table, inputOf(m), s.load.LoadOptions)
			if preview != nil && preview.Count > 0 {
				return m.Path
			}
		}
	}
	return ""
}
