package cli

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/tally/tally/cmd/tally/internal/config"
	"github.com/tally/tally/cmd/tally/internal/render"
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
	dryRun  bool
	once    store.Mode

	// changed and refused count files.
	changed, refused int
	// sayErr is the first failure to print a summary.
	sayErr error
}

// run reports whether every file and folder was good. It fails only if the
// update cannot go on. isOwn tells the files that are not input.
func (u *sourceUpdate) run(ctx context.Context, isOwn func(path string) bool) (allGood bool, err error) {
	s := u.source
	files, errs := s.find(u.project.folder, isOwn)
	for _, err := range errs {
		u.app.complain(problemsOf(err)...)
	}
	if files == nil && errs == nil {
		u.warnOfNoFile()
	}
	if err := u.load(ctx, files); err != nil {
		return false, err
	}
	if files != nil && u.changed == 0 && u.refused == 0 {
		u.sayErr = u.app.say(fmt.Sprintf("%s: nothing new in %s", s.name, render.Plural(len(files), "file")))
	}
	return u.refused == 0 && errs == nil, u.sayErr
}

func (u *sourceUpdate) warnOfNoFile() {
	s := u.source
	warning := store.Problem{File: u.project.path, Line: s.toml.LineOf("files"), Cause: fmt.Sprintf("the source %q matches no file", s.name)}
	if slices.ContainsFunc(s.files, hasStrayBackslash) {
		warning.Hint = config.BackslashHint
	}
	u.app.warn(warning)
}

func (u *sourceUpdate) load(ctx context.Context, files []store.Source) error {
	load := u.source.load
	if u.dryRun {
		load.rejects = ""
	}
	if load.rejects != "" {
		// If this fails, so does saving the first bad row, which says why.
		_ = makeFolder(filepath.Dir(load.rejects))
	}
	return load.withRejects(ctx, func(options store.LoadOptions) error {
		bar := u.app.newProgress()
		defer bar.clear()
		options.Progress = bar.update
		feed := store.Feed{Table: u.source.table, Files: files, Folder: u.project.folder, Options: options, Once: u.once, DryRun: u.dryRun}
		return u.app.store().Update(ctx, feed, func(r store.Loaded, refusal error) {
			bar.clear()
			if refusal != nil {
				u.refuse(refusal)
			} else {
				u.accept(r)
			}
		})
	})
}

func (u *sourceUpdate) refuse(err error) {
	u.refused++
	problems := problemsAsKeys(u.source.keys, problemsOf(err))
	if u.refused > refusalsInFull {
		problems = problems[:1]
		problems[0].Hint = ""
	}
	u.app.complain(problems...)
}

func (u *sourceUpdate) accept(r store.Loaded) {
	u.app.warn(problemsAsKeys(u.source.keys, r.Warnings)...)
	if r.ID != 0 {
		u.changed++
		u.sayErr = cmp.Or(u.sayErr, u.app.say(u.summary(r)))
	}
}

// summary is load's summary, in the words of tally.toml.
func (u *sourceUpdate) summary(r store.Loaded) string {
	if u.dryRun {
		return r.File + ": " + forecast(u.source.table, r)
	}
	for i, phrase := range r.Advice {
		r.Advice[i] = asKeys(u.source.keys, phrase)
	}
	return summary(u.source.table, r, "where")
}
