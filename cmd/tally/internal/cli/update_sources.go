package cli

import (
	"cmp"
	"context"

	"github.com/tally/tally/cmd/tally/internal/paths"
	"github.com/tally/tally/cmd/tally/internal/project"
	"github.com/tally/tally/store"
	"github.com/tally/tally/store/problem"
)

// refusalsInFull is how many refused files of a source get all their causes and
// hints. The rest get a line each, or a folder of bad files would fill a mailbox.
const refusalsInFull = 5

// sourceLoad loads what is new in one source of tally.toml, and prints what becomes of each file.
type sourceLoad struct {
	app    *app
	update *project.SourceUpdate
	// updater is shared by the sources of one command.
	updater *store.Updater
	// answer is for this run's questions.
	answer   store.Mode
	isDryRun bool

	// refused counts the files and folders that were not loaded.
	refused    int
	hasChanged bool
	// printErr is the first failure to print a summary, which does not stop the load.
	printErr error
}

func newSourceLoads(a *app, updates []*project.SourceUpdate, answer store.Mode, isDryRun bool) (loads []*sourceLoad) {
	var feeds []store.Feed
	for _, update := range updates {
		load := &sourceLoad{app: a, update: update, answer: answer, isDryRun: isDryRun}
		loads = append(loads, load)
		feeds = append(feeds, load.feed(update.Source.Load.LoadOptions))
	}
	updater := a.database().Updater(feeds)
	for _, load := range loads {
		load.updater = updater
	}
	return loads
}

func (l *sourceLoad) feed(options store.LoadOptions) store.Feed {
	feed := l.update.Feed()
	feed.Options = options
	feed.Once = l.answer
	feed.DryRun = l.isDryRun
	return feed
}

// run goes on after a refused file, and fails only if the update cannot go on.
func (l *sourceLoad) run(ctx context.Context) error {
	for _, folder := range l.update.Unread {
		if !l.isForgotten(ctx, folder.Input().Runner) {
			l.refuse("", folder.Err)
		}
	}
	l.app.printer.warn(l.update.Warnings()...)
	if err := l.load(ctx); err != nil {
		return err
	}
	hasNews := l.hasChanged || l.refused > 0
	if hasNews || l.update.Files == nil {
		return l.printErr
	}
	files := cmp.Or(l.update.Only, problem.Plural(len(l.update.Files), "file"))
	return l.app.printer.say(l.update.Source.Name + ": nothing new in " + files)
}

// isForgotten is false if the database cannot be read, which the load then reports.
func (l *sourceLoad) isForgotten(ctx context.Context, runner string) (isForgotten bool) {
	_ = l.app.database().Read(ctx, func(r *store.Reader) (err error) {
		isForgotten, err = r.IsForgotten(runner)
		return err
	})
	return isForgotten
}

func (l *sourceLoad) load(ctx context.Context) error {
	flags := l.update.Source.Load
	if l.isDryRun {
		flags.RejectsFile = ""
	}
	if flags.RejectsFile != "" {
		// If this fails, so does saving the first bad row, which says why.
		_ = paths.MakeFolderOf(flags.RejectsFile)
	}
	bar := newProgress(l.app.env, l.app.printer.Quiet)
	return withLoadOptions(ctx, flags, bar, func(options store.LoadOptions) error {
		return l.updater.Update(ctx, l.feed(options), func(result store.Loaded, refusal error) {
			bar.clear()
			if refusal != nil {
				l.refuse(result.File, refusal)
			} else {
				l.summarise(result)
			}
		})
	})
}

// summarise prints a file's warnings and, if it changed anything, its summary.
func (l *sourceLoad) summarise(result store.Loaded) {
	l.app.printer.warn(l.withHintsFitted(result.Warnings, result.File)...)
	if result.ID == 0 {
		return
	}
	l.hasChanged = true
	table := l.update.Source.Table
	lines := withSums(summaryOf(table, result, "where"), table, result.Sums)
	if l.isDryRun {
		name := result.File
		if result.Sheet != "" || result.Preset != "" {
			name += " (" + kindOf(result) + ")"
		}
		forecast := name + ": " + forecastOf(table, result)
		lines = append(withSums(forecast, table, result.Sums), reasonsOf(result)...)
	}
	err := l.app.printer.say(lines...)
	l.printErr = cmp.Or(l.printErr, err)
}

// refuse prints why a file or a folder was not loaded.
func (l *sourceLoad) refuse(file string, err error) {
	l.refused++
	if l.refused > refusalsInFull {
		first := problemsOf(err)[0]
		first.Hint = ""
		first.Remedies = nil
		l.app.printer.complain(first)
		return
	}
	l.app.printer.complain(l.withHintsFitted(problemsOf(err), file)...)
}

func (l *sourceLoad) withHintsFitted(problems []store.Problem, file string) (fitted []store.Problem) {
	for _, problem := range problems {
		fitted = append(fitted, l.update.WithHintsFitted(problem, file, l.app.databasePath()))
	}
	return fitted
}
