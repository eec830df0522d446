package cli

import (
	"fmt"
	"slices"

	"github.com/tally/tally/cmd/tally/internal/show"
	"github.com/tally/tally/store"
)

// complain prints the causes of a failure.
func (a *app) complain(problems ...store.Problem) { a.printProblems("", problems) }

// warn prints the warnings that it has not printed before. A command may run one report many times.
func (a *app) warn(warnings ...store.Problem) {
	var unseen []store.Problem
	for _, w := range warnings {
		if !a.warned[w.String()] {
			a.warned[w.String()] = true
			unseen = append(unseen, w)
		}
	}
	a.printProblems("warning: ", unseen)
}

// printProblems prints a hint that neighbours share once, after the last of them.
func (a *app) printProblems(label string, problems []store.Problem) {
	for i, p := range problems {
		fmt.Fprintf(a.Stderr, "tally: %s%s\n", label, show.Visible(p.Worded(a.word)))
		hints := p.Hints(a.word)
		if i+1 < len(problems) && slices.Equal(problems[i+1].Hints(a.word), hints) {
			continue
		}
		for _, hint := range hints {
			fmt.Fprintf(a.Stderr, "hint: %s\n", show.Visible(hint))
		}
	}
}

// say prints a summary line, unless -q is given.
func (a *app) say(line string) error {
	if a.Quiet {
		return nil
	}
	_, err := fmt.Fprintln(a.Stdout, show.Visible(line))
	return err
}
