package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/tally/tally/cmd/tally/internal/render"
	"github.com/tally/tally/cmd/tally/internal/safefile"
	"github.com/tally/tally/store"
)

var statuses = map[error]int{store.ErrBadOption: 2, store.ErrBadInput: 3, store.ErrNoData: 4, store.ErrLocked: 5, errStale: 6}

var errStale = errors.New("a source is not ok")

// told is a failure that has been explained already, and only decides the status.
type told struct{ error }

func (t told) Unwrap() error { return t.error }

func problemsOf(err error) []store.Problem {
	if explained, ok := errors.AsType[*store.Error](err); ok {
		return explained.Problems
	}
	return []store.Problem{{Cause: err.Error()}}
}

// finish turns the outcome of a command into its messages and exit status.
func (a *app) finish(ctx context.Context, err error) int {
	if err == nil {
		return 0
	}
	if errors.Is(err, syscall.EPIPE) {
		// The reader, such as head, has all that it wants.
		return 1
	}
	if ctx.Err() != nil {
		err = errors.New("interrupted; what was under way was not stored")
	}
	if !errors.As(err, new(told)) {
		a.tell("", problemsOf(err))
	}
	for kind, status := range statuses {
		if errors.Is(err, kind) {
			return status
		}
	}
	return 1
}

func (a *app) warn(problems ...store.Problem) { a.tell("warning: ", problems) }

// warnOnce prints the warnings that are not among those already given, and returns them all.
func (a *app) warnOnce(given, warnings []store.Problem) []store.Problem {
	for _, w := range warnings {
		if !slices.Contains(given, w) {
			a.warn(w)
			given = append(given, w)
		}
	}
	return given
}

func (a *app) tell(label string, problems []store.Problem) {
	for i, p := range problems {
		fmt.Fprintf(a.Stderr, "tally: %s%s\n", label, render.Visible(p.String()))
		if i+1 < len(problems) && problems[i+1].Hint == p.Hint {
			continue
		}
		for hint := range strings.Lines(p.Hint) {
			fmt.Fprintf(a.Stderr, "hint: %s\n", render.Visible(strings.TrimSuffix(hint, "\n")))
		}
	}
}

// say prints a summary line, unless -q is given.
func (a *app) say(line string) error {
	if a.quiet {
		return nil
	}
	_, err := fmt.Fprintln(a.Stdout, render.Visible(line))
	return err
}

func usage(cause, hint string) error {
	return &store.Error{Err: store.ErrBadOption, Problems: []store.Problem{{Cause: cause, Hint: hint}}}
}

// fileError names a file by its absolute path, since cron's folder is seldom the one expected.
func fileError(path string, err error) error {
	if err == nil {
		return nil
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	absolute, _ := filepath.Abs(path)
	return &store.Error{Err: err, Problems: []store.Problem{{File: cmp.Or(absolute, path), Cause: err.Error()}}}
}

// writeError explains a failure of safefile, and returns any other error as it is.
func writeError(err error) error {
	if failure, ok := errors.AsType[*safefile.Error](err); ok {
		return fileError(failure.Path, failure.Err)
	}
	return err
}
