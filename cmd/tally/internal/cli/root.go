// Package cli holds tally's commands.
//
// Each cmd_ file is a command, and each flags_ file a group of flags with its checks. A flag is a
// tagged field of a struct. The project files read tally.toml, whose keys are those same flags.
package cli

//go:generate go test -run TestReference -update

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"runtime/debug"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/tally/tally/store"
)

// version is set by .ci/package.
var version string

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
	DB    string        `flag:"db" help:"the database's «path» (default $TALLY_DB, else tally.db)"`
	Wait  time.Duration `flag:"wait" help:"how long to wait for another load to finish"`
	Quiet bool          `flag:"quiet,q" help:"print no summary and no progress; warnings still show"`

	// started is set once cobra has accepted the command line.
	started bool
	// word puts the flags in a message as they are typed, or as the keys of tally.toml.
	word func([]store.Flag) string
	// warned holds what warn has printed.
	warned map[string]bool
}

// Run runs one command line, and returns its exit status.
func Run(ctx context.Context, args []string, env Env) int {
	a := &app{Env: env, word: store.CommandLine, warned: map[string]bool{}}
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
	a.Wait = time.Minute
	bind(root.PersistentFlags(), a)
	root.AddCommand(
		newLoad(a), newLoads(a), newUnload(a), newUpdate(a), newStatus(a), newCheck(a),
		newRun(a), newReport(a), newDashboard(a), newSQL(a),
		newNames(a), newAlias(a), newExclude(a),
	)
	return root
}

// options are a command's flags, as tagged fields, and its work.
type options interface {
	run(a *app, cmd *cobra.Command, args []string) error
}

// command gives a command its flags and its work.
func (a *app) command(o options, cmd *cobra.Command) *cobra.Command {
	bind(cmd.Flags(), o)
	a.complete(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		a.started = true
		if cmd.Flags().Changed("db") && a.DB == "" {
			return badFlag("db", "is empty", "give it the path of the database")
		}
		return o.run(a, cmd, args)
	}
	return cmd
}

func (a *app) store() *store.Store {
	s := store.New(cmp.Or(a.DB, a.Getenv("TALLY_DB"), "tally.db"), a.Wait)
	s.OnWarning(func(p store.Problem) { a.warn(p) })
	return s
}

// needs checks that there is a first argument, which what describes, and then checks the rest.
func needs(what string, rest ...cobra.PositionalArgs) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 {
			return usage(cmd.Name()+" needs "+what, "")
		}
		return cobra.MatchAll(rest...)(cmd, args)
	}
}

// versionText returns what --version prints: a version or commit, and the database format.
func versionText() string {
	built := ""
	// Go makes this from the tag or commit, unless it built outside a clone or for `go run`.
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "(devel)" {
		built = info.Main.Version
	}
	return fmt.Sprintf("%s, database format %d", cmp.Or(version, built, "unknown"), store.LatestFormat())
}
