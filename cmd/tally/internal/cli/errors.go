package cli

import (
	"context"
	"errors"
	"io/fs"
	"syscall"

	"github.com/tally/tally/cmd/tally/internal/safefile"
	"github.com/tally/tally/store"
)

// errStale is the outcome of `status --stale` when it lists anything.
var errStale = errors.New("a source is not ok")

// statuses holds the exit status for each kind of error. Any other has 1.
var statuses = map[error]int{store.ErrBadOption: 2, store.ErrBadInput: 3, store.ErrNoData: 4, store.ErrLocked: 5, errStale: 6}

// printed is a failure whose message has been printed already. It only decides the status.
type printed struct{ error }

func (p printed) Unwrap() error { return p.error }

// finish turns the outcome of a command into its messages and exit status.
func (a *app) finish(ctx context.Context, err error) int {
	switch {
	case err == nil:
		return 0
	case errors.Is(err, syscall.EPIPE):
		// The reader, such as head, has all that it wants.
		return 1
	case ctx.Err() != nil:
		err = errors.New("interrupted; what was under way was not stored")
	}
	if !errors.As(err, new(printed)) {
		a.complain(problemsOf(err)...)
	}
	for kind, status := range statuses {
		if errors.Is(err, kind) {
			return status
		}
	}
	return 1
}

func problemsOf(err error) []store.Problem {
	if explained, ok := errors.AsType[*store.Error](err); ok {
		return explained.Problems
	}
	failure, ok := errors.AsType[*fs.PathError](err)
	if !ok {
		return []store.Problem{{Cause: err.Error()}}
	}
	// The path is absolute, since cron's folder is seldom the one expected.
	p := store.Problem{File: absolute(failure.Path), Cause: failure.Err.Error()}
	if failure.Op == safefile.Op && errors.Is(err, fs.ErrNotExist) {
		p.Hint = "its folder does not exist: make it, or name a file in another"
	}
	return []store.Problem{p}
}

// fail returns an error of one of store's kinds.
func fail(kind error, problems ...store.Problem) error {
	return &store.Error{Err: kind, Problems: problems}
}

// usage returns the error for a wrong command line.
func usage(cause, hint string, ways ...store.Remedy) error {
	return badFlag("", cause, hint, ways...)
}

// badFlag returns the error for a wrong flag or key. cause follows its name.
func badFlag(name, cause, hint string, ways ...store.Remedy) error {
	return fail(store.ErrBadOption, store.Problem{Flag: store.Flag{Name: name}, Cause: cause, Hint: hint, Remedies: ways})
}

// way returns the way out "--name value after".
func way(name, value, after string) store.Remedy {
	return store.Remedy{Flags: []store.Flag{{Name: name, Value: value}}, After: after}
}
