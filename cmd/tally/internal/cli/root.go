// Package cli holds tally's commands.
//
// Each cmd_ file is a command, and each flags_ file a group of flags with its
// checks. The project files read tally.toml, whose keys are those same flags.
package cli

import (
	"cmp"
	"context"
	"io"
	"math"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/tally/tally/cmd/tally/internal/render"
	"github.com/tally/tally/store"
)

//go:generate go test -run TestReference -update

// Env is the world outside a command.
type Env struct {
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	Getenv         func(string) string
	Now            func() time.Time
}

// app is an Env with the flags that every command takes.
type app struct {
	Env
	db    string
	wait  time.Duration
	quiet bool
	// started is set once cobra has accepted the command line.
	started bool
	// warned holds what warnOnce has printed.
	warned []store.Problem
}

// Run runs one command line, and returns its exit status.
func Run(ctx context.Context, args []string, env Env) int {
	a := &app{Env: env}
	root := newRoot(a)
	// Given nil, cobra would read os.Args.
	root.SetArgs(append([]string{}, args...))
	cmd, err := root.ExecuteContextC(ctx)
	if err != nil && !a.started {
		cause, more, _ := strings.Cut(err.Error(), "\n")
		hint := strings.Join(strings.Fields(more), " ") + "\nsee `" + cmd.CommandPath() + " --help`"
		err = usage(cause, strings.TrimSpace(hint))
	}
	return a.finish(ctx, err)
}

func newRoot(a *app) *cobra.Command {
	root := &cobra.Command{
		Use:   "tally",
		Short: "Load logs into one SQLite file, and report from it",
		Long: `tally loads a small organisation's logs into one SQLite file, and answers
reports from it. Loading a file twice never counts a row twice.

Exit status: 0 done, 1 failed, 2 wrong usage, 3 bad input (which was not stored),
4 no database or nothing loaded, 5 still locked after --wait, 6 a stale source.`,
		Example: `  tally load sales till/*.csv
  tally report top-flavors --period last-week --format table
  tally dashboard -o dashboard.html`,
		Version:           versionText(),
		SilenceErrors:     true,
		SilenceUsage:      true,
		DisableAutoGenTag: true,
	}
	root.SetIn(a.Stdin)
	root.SetOut(a.Stdout)
	root.SetErr(a.Stderr)
	flags := root.PersistentFlags()
	flags.StringVar(&a.db, "db", "", "the database's `path` (default $TALLY_DB, else tally.db)")
	flags.DurationVar(&a.wait, "wait", time.Minute, "how long to wait for another load to finish")
	flags.BoolVarP(&a.quiet, "quiet", "q", false, "print no summary and no progress; warnings still show")

	for _, cmd := range []*cobra.Command{
		newLoad(a), newLoads(a), newUnload(a), newUpdate(a), newStatus(a), newCheck(a),
		newRun(a), newReport(a), newDashboard(a), newSQL(a),
		newNames(a), newAlias(a), newExclude(a),
	} {
		run := cmd.RunE
		cmd.RunE = func(cmd *cobra.Command, args []string) error {
			a.started = true
			if cmd.Flags().Changed("db") && a.db == "" {
				return usage("--db is empty", "give it the path of the database")
			}
			return run(cmd, args)
		}
		root.AddCommand(cmd)
	}
	return root
}

func (a *app) store() *store.Store {
	return store.New(cmp.Or(a.db, a.Getenv("TALLY_DB"), "tally.db"), a.wait)
}

// terminal describes the terminal behind a stream, if there is one.
func (a *app) terminal(stream io.Writer) render.Terminal {
	file, ok := stream.(*os.File)
	if !ok || !term.IsTerminal(int(file.Fd())) {
		return render.Terminal{}
	}
	width, _, _ := term.GetSize(int(file.Fd()))
	if width <= 0 {
		width = 80
	}
	return render.Terminal{Width: width, Colour: a.Getenv("NO_COLOR") == "" && a.Getenv("TERM") != "dumb"}
}

// stdin returns standard input, unless reading it would wait for the keyboard.
func (a *app) stdin() (io.Reader, error) {
	if file, ok := a.Stdin.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		return nil, usage("nothing to read: standard input is a terminal", "name a file, or pipe one in")
	}
	return a.Stdin, nil
}

// anyNumber is the limit of a command that takes any number of arguments.
const anyNumber = math.MaxInt

// takes checks that there are from one to most arguments. what describes the first.
func takes(what string, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 {
			return usage(cmd.Name()+" needs "+what, "")
		}
		return cobra.MaximumNArgs(most)(cmd, args)
	}
}
