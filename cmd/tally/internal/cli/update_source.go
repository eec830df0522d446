package cli

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/tally/tally/cmd/tally/internal/project/config"
	"github.com/tally/tally/cmd/tally/internal/project/pattern"
	"github.com/tally/tally/cmd/tally/internal/show"
	"github.com/tally/tally/store"
)

// refusalsInFull is how many refused files of a source get all their causes and
// hints. The rest get a line each, or a folder of bad files would fill a mailbox.
const refusalsInFull = 5

// sourceUpdate loads what is new in one source, and prints what becomes of each file.
type sourceUpdate struct {
	app     *app
	project *project
	source  *source
	files   []store.Source
	unread  []pattern.Match
	// only, if set, is the one file to read.
	only string

	// refused counts the files and folders that were not loaded.
	refused int
}

// run fails only if the update cannot go on. once answers this run's questions.
func (u *sourceUpdate) run(ctx context.Context, once store.Mode, dryRun bool) error {
	a, s := u.app, u.source
	feed := store.Feed{Table: s.Table, Files: u.files, Folder: u.project.folder, Once: once, Only: u.only, DryRun: dryRun}
	for _, folder := range u.unread {
		u.refuse("", folder.Err)
		feed.Unread = append(feed.Unread, inputOf(folder))
	}
	if u.files == nil && u.unread == nil {
		warning := store.Problem{File: u.project.path, Line: s.toml.LineOf("files"), Cause: fmt.Sprintf("the source %q matches no file", s.Name)}
		if slices.ContainsFunc(s.Files, hasStrayBackslash) {
			warning.Hint = config.BackslashHint
		}
		a.warn(warning)
	}
	load := s.Load
	if dryRun {
		load.RejectsFile = ""
	} else if load.RejectsFile != "" {
		// If this fails, so does saving the first bad row, which says why.
		_ = makeFolderOf(load.RejectsFile)
	}
	var sayErr error
	changed, bar := false, a.newProgress()
	err := load.read(ctx, bar, func(options store.LoadOptions) error {
		feed.Options = options
		return a.store().Update(ctx, feed, func(r store.Loaded, refusal error) {
			bar.clear()
			if refusal != nil {
				u.refuse(r.File, refusal)
				return
			}
			a.warn(r.Warnings...)
			if r.ID != 0 {
				changed = true
				sayErr = cmp.Or(sayErr, a.say(u.summary(r, dryRun)))
			}
		})
	})
	if err == nil && u.files != nil && !changed && u.refused == 0 {
		sayErr = a.say(fmt.Sprintf("%s: nothing new in %s", s.Name, cmp.Or(u.only, show.Plural(len(u.files), "file"))))
	}
	return cmp.Or(err, sayErr)
}

func (u *sourceUpdate) summary(r store.Loaded, dryRun bool) string {
	if dryRun {
		return r.File + ": " + forecast(u.source.Table, r)
	}
	return summary(u.source.Table, r, "where")
}

// refuse prints why a file was not loaded. Under each answer to a question stands the command that gives it once.
func (u *sourceUpdate) refuse(file string, err error) {
	u.refused++
	problems := slices.Clone(problemsOf(err))
	if u.refused > refusalsInFull {
		problems = problems[:1]
		problems[0].Hint, problems[0].Remedies = "", nil
	}
	answers := flagsOf(&answerOptions{})
	for i, p := range problems {
		problems[i].Remedies = nil
		for _, w := range p.Remedies {
			problems[i].Remedies = append(problems[i].Remedies, w)
			if len(w.Flags) == 1 && answers.Lookup(w.Flags[0].Name) != nil {
				problems[i].Remedies = append(problems[i].Remedies, store.Remedy{Before: "  for this file alone: " + u.command(w.Flags[0], cmp.Or(file, p.File))})
			}
		}
	}
	u.app.complain(problems...)
}

// command returns the update that gives an answer for one file. Its paths are absolute, since it is seldom typed where cron ran.
func (u *sourceUpdate) command(answer store.Flag, file string) string {
	flags := []store.Flag{answer, {Name: "only", Value: absolute(file)}, {Name: "config", Value: absolute(u.project.path)}}
	if u.app.DB != u.project.usualDatabase() {
		flags = append(flags, store.Flag{Name: "db", Value: absolute(u.app.DB)})
	}
	// Another source may read another sheet of the same file.
	if len(u.project.sources) > 1 {
		return "tally update " + store.ShellWord(u.source.Name) + " " + store.CommandLine(flags)
	}
	return "tally update " + store.CommandLine(flags)
}
