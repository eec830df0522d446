package cli

import (
	"cmp"
	"context"
	"slices"

	"github.com/tally/tally/cmd/tally/internal/cli/option"
	"github.com/tally/tally/cmd/tally/internal/paths"
	"github.com/tally/tally/cmd/tally/internal/project"
	"github.com/tally/tally/cmd/tally/internal/project/pattern"
	"github.com/tally/tally/cmd/tally/internal/show/dashboard"
	"github.com/tally/tally/store"
)

// outputWriter writes the outputs of tally.toml, each as its command would.
type outputWriter struct {
	app     *app
	project *project.Project
	jobs    []outputJob
	// written lists the files that the outputs with a word in braces have written so far.
	written []string
	// firstFailure is that of the first output that was not written. It has been printed.
	firstFailure error
}

// outputJob is an output with the work that writes it. One of report and dashboard is nil.
type outputJob struct {
	entry     *project.OutputEntry
	report    *reportJob
	dashboard *dashboardJob
}

func (j outputJob) paths(ctx context.Context, database *store.Store) ([]string, error) {
	if j.dashboard != nil {
		return j.dashboard.paths(ctx, database)
	}
	return j.report.paths(ctx, database)
}

func (j outputJob) destination() *destination {
	if j.dashboard != nil {
		return j.dashboard.destination
	}
	return j.report.destination
}

// add checks an output's keys as the flags of its command. It does not open the database.
func (w *outputWriter) add(entry *project.OutputEntry) error {
	job, err := newOutputJob(w.app, entry)
	if err != nil {
		return &store.Error{Err: err, Problems: problemsOf(err)}
	}
	job.destination().timeLimit = entry.TimeLimit
	job.destination().isOfUpdate = true
	w.jobs = append(w.jobs, job)
	return nil
}

func newOutputJob(a *app, entry *project.OutputEntry) (outputJob, error) {
	if entry.DashboardFlags != nil {
		job, err := newDashboardJob(a, *entry.DashboardFlags, entry.Keys, entry.QueryFiles)
		return outputJob{entry: entry, dashboard: job}, err
	}
	job, err := newNamedReportJob(a, *entry.ReportFlags, entry.Keys, entry.Report, nil)
	return outputJob{entry: entry, report: job}, err
}

// claimAndWrite writes each output that it can, and prints why the others failed. It fails only if the update cannot
// go on.
func (w *outputWriter) claimAndWrite(ctx context.Context, own *project.OwnFiles) error {
	if err := w.refuseLoaded(ctx, own); err != nil {
		return err
	}
	// Files are claimed before they are written, in case of a kill.
	if err := own.ClaimPlain(ctx); err != nil {
		return err
	}
	w.removeForgotten(ctx, own)
	writeErr := w.writeAll(ctx, own)
	// An output with a word in braces has files that are known only once they are written.
	claimErr := own.Claim(ctx, w.written)
	return cmp.Or(writeErr, claimErr)
}

// removeForgotten removes the files of forgotten runners. A failure does not stop the outputs.
func (w *outputWriter) removeForgotten(ctx context.Context, own *project.OwnFiles) {
	removed, err := own.RemoveForgotten(ctx)
	for _, path := range removed {
		err = cmp.Or(err, w.app.printer.say("removed "+path+", since its runner is forgotten"))
	}
	if err != nil {
		w.app.printer.complain(problemsOf(err)...)
		w.firstFailure = alreadyPrinted{err}
	}
}

// refuseLoaded fails if an output with a file for each name would overwrite one that has been loaded. The names are
// known only once the sources are loaded.
func (w *outputWriter) refuseLoaded(ctx context.Context, own *project.OwnFiles) error {
	if !own.MatchesLoaded() {
		return nil
	}
	for _, job := range w.jobs {
		// An output whose files cannot be listed fails when it is written.
		files, _ := job.paths(ctx, w.app.database())
		if err := own.RefuseLoaded(job.entry, files); err != nil {
			return err
		}
	}
	return nil
}

func (w *outputWriter) writeAll(ctx context.Context, own *project.OwnFiles) error {
	sources, err := w.readSourceStatuses(ctx)
	if err != nil {
		return err
	}
	// A summary that cannot be printed does not stop the next output.
	var firstPrintErr error
	for _, job := range w.jobs {
		job.destination().earlier = w.earlierFiles(job, own)
		err := w.write(ctx, job, sources)
		w.written = append(w.written, job.destination().written...)
		switch {
		case err == nil:
			printErr := w.app.printer.say("wrote " + job.entry.File)
			firstPrintErr = cmp.Or(firstPrintErr, printErr)
		case ctx.Err() != nil:
			return err
		default:
			w.noteFailure(job.entry, err)
		}
	}
	return firstPrintErr
}

// earlierFiles returns the files that updates have written for an output's periods. It leaves out any that another
// output has just written: the file of a kiosk called 1001 also fits {year}.
func (w *outputWriter) earlierFiles(job outputJob, own *project.OwnFiles) []pattern.Match {
	if job.destination().split.Units == nil {
		return nil
	}
	others := paths.Existing(w.written...)
	isAnothers := func(file pattern.Match) bool { return others.Has(file.Path) }
	return slices.DeleteFunc(own.WrittenBefore(job.entry), isAnothers)
}

func (w *outputWriter) write(ctx context.Context, job outputJob, sources []dashboard.SourceStatus) error {
	if err := job.entry.MakeFolder(); err != nil {
		return err
	}
	if job.dashboard != nil {
		return job.dashboard.write(ctx, w.app, sources)
	}
	return job.report.write(ctx, w.app, w.app.database())
}

func (w *outputWriter) noteFailure(entry *project.OutputEntry, err error) {
	unwritten := store.Problem{File: w.project.Path, Line: entry.Line(), Cause: entry.File + " was not written"}
	w.app.printer.complain(problemsOf(err)...)
	w.app.printer.complain(unwritten)
	if w.firstFailure == nil {
		w.firstFailure = alreadyPrinted{err}
	}
}

// readSourceStatuses returns how the sources stand, for the alerts of a dashboard. That may take a pass over their
// rows, so with no dashboard it returns nil.
func (w *outputWriter) readSourceStatuses(ctx context.Context) ([]dashboard.SourceStatus, error) {
	if !slices.ContainsFunc(w.jobs, func(job outputJob) bool { return job.dashboard != nil }) {
		return nil, nil
	}
	standings, err := readStandings(ctx, w.app, project.Watches(w.project.Sources, w.project.Folder, option.Age{}))
	if err != nil {
		return nil, err
	}
	bySource := map[string][]store.Standing{}
	for _, standing := range standings {
		bySource[standing.Source] = append(bySource[standing.Source], standing)
	}
	var statuses []dashboard.SourceStatus
	for _, source := range w.project.Sources {
		statuses = append(statuses, dashboard.SourceStatus{Table: source.Table, Standings: bySource[source.Name]})
	}
	return statuses, nil
}
