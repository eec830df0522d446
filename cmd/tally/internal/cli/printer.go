package cli

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/tally/tally/cmd/tally/internal/show"
	"github.com/tally/tally/store"
)

// printer prints a command's messages, with users' text made safe for a terminal. Summaries go to standard output,
// and warnings and failures to standard error.
type printer struct {
	Quiet bool `flag:"quiet,q" help:"print no summary and no progress; warnings still show"`

	stdout, stderr io.Writer
	// wordFlags puts the flags in a message as they are typed, or as the keys of tally.toml.
	wordFlags func([]store.Flag) string
	// warned holds what warn has printed.
	warned map[string]bool
}

func newPrinter(env Env) *printer {
	return &printer{stdout: env.Stdout, stderr: env.Stderr, wordFlags: store.CommandLine, warned: map[string]bool{}}
}

// say prints the lines of a summary, unless -q is given.
func (p *printer) say(lines ...string) error {
	if p.Quiet {
		return nil
	}
	for _, line := range lines {
		if _, err := fmt.Fprintln(p.stdout, show.Visible(line)); err != nil {
			return err
		}
	}
	return nil
}

// warn prints the warnings that it has not printed before. A command may run one report many times.
func (p *printer) warn(warnings ...store.Problem) {
	var unseen []store.Problem
	for _, warning := range warnings {
		if !p.warned[warning.String()] {
			p.warned[warning.String()] = true
			unseen = append(unseen, warning)
		}
	}
	p.printProblems("warning: ", unseen)
}

// complain prints the causes of a failure.
func (p *printer) complain(problems ...store.Problem) { p.printProblems("", problems) }

// printProblems prints hints that neighbours share once, after the last of them.
func (p *printer) printProblems(label string, problems []store.Problem) {
	for i, problem := range problems {
		fmt.Fprintf(p.stderr, "tally: %s%s\n", label, show.Visible(problem.Worded(p.wordFlags)))
		for line := range strings.Lines(problem.Shown) {
			fmt.Fprintf(p.stderr, "  %s\n", show.Visible(strings.TrimRight(line, " \n")))
		}
		hints := problem.Hints(p.wordFlags)
		nextHasSameHints := i+1 < len(problems) && slices.Equal(problems[i+1].Hints(p.wordFlags), hints)
		if nextHasSameHints {
			continue
		}
		for _, hint := range hints {
			fmt.Fprintf(p.stderr, "hint: %s\n", show.Visible(hint))
		}
	}
}
