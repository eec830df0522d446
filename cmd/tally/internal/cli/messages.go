package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"syscall"

	"github.com/tally/tally/cmd/tally/internal/render"
	"github.com/tally/tally/store"
)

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
	if !isPrinted(err) {
		a.complain(problemsOf(err)...)
	}
	return statusOf(err)
}

// complain prints the causes of a failure.
func (a *app) complain(problems ...store.Problem) { a.printProblems("", problems) }

func (a *app) warn(problems ...store.Problem) { a.printProblems("warning: ", problems) }

// warnOnce prints the warnings that it has not printed before. A command may run one report many times.
func (a *app) warnOnce(warnings ...store.Problem) {
	for _, w := range warnings {
		if !slices.ContainsFunc(a.warned, func(p store.Problem) bool { return p.String() == w.String() }) {
			a.warn(w)
			a.warned = append(a.warned, w)
		}
	}
}

// printProblems prints a hint that neighbours share once, after the last of them.
func (a *app) printProblems(label string, problems []store.Problem) {
	for i, p := range problems {
		fmt.Fprintf(a.Stderr, "tally: %s%s\n", label, render.Visible(p.String()))
		hints := p.Hints(store.CommandLine)
		if i+1 < len(problems) && slices.Equal(problems[i+1].Hints(store.CommandLine), hints) {
			continue
		}
		for _, hint := range hints {
			fmt.Fprintf(a.Stderr, "hint: %s\n", render.Visible(hint))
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
