package cli

import (
	"context"
	"errors"
	"io/fs"
	"syscall"

	"github.com/tally/tally/cmd/tally/internal/paths"
	"github.com/tally/tally/cmd/tally/internal/safefile"
	"github.com/tally/tally/store"
)

// The exit statuses, which `tally --help` lists.
const (
	statusDone     = 0
	statusFailed   = 1
	statusUsage    = 2
	statusBadInput = 3
	statusNoData   = 4
	statusLocked   = 5
	statusStale    = 6
)

// errStale is the outcome of `status --stale` when it lists anything.
var errStale = errors.New("a source is not ok")

// alreadyPrinted is a failure whose message has been printed. It only decides the status.
type alreadyPrinted struct{ error }

func (p alreadyPrinted) Unwrap() error { return p.error }

// finish turns the outcome of a command into its messages and exit status.
func finish(ctx context.Context, p *printer, err error) int {
	if err == nil {
		return statusDone
	}
	if errors.Is(err, syscall.EPIPE) {
		// The next program in the pipe, such as head, has all that it wants.
		return statusFailed
	}
	if ctx.Err() != nil {
		err = errors.New("interrupted; what was under way was not stored")
	}
	if _, isPrinted := errors.AsType[alreadyPrinted](err); !isPrinted {
		p.complain(problemsOf(err)...)
	}
	return statusOf(err)
}

func statusOf(err error) int {
	switch {
	case errors.Is(err, store.ErrBadOption):
		return statusUsage
	case errors.Is(err, store.ErrBadInput):
		return statusBadInput
	case errors.Is(err, store.ErrNoData):
		return statusNoData
	case errors.Is(err, store.ErrLocked):
		return statusLocked
	case errors.Is(err, errStale):
		return statusStale
	}
	return statusFailed
}

// problemsOf returns what to tell the user of any error. There is at least one problem.
func problemsOf(err error) []store.Problem {
	if explained, ok := errors.AsType[*store.Error](err); ok {
		return explained.Problems
	}
	pathErr, ok := errors.AsType[*fs.PathError](err)
	if !ok {
		return []store.Problem{{Cause: err.Error()}}
	}
	// The path is absolute, since cron's folder is seldom the one expected.
	problem := store.Problem{File: paths.Absolute(pathErr.Path), Cause: pathErr.Err.Error()}
	if pathErr.Op == safefile.Op && errors.Is(err, fs.ErrNotExist) {
		problem.Hint = "its folder does not exist: make it, or name a file in another"
	}
	return []store.Problem{problem}
}

// failure returns an error that has statusFailed.
func failure(problems ...store.Problem) error { return &store.Error{Problems: problems} }
