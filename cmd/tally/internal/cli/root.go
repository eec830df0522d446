// Package cli holds tally's commands. It takes a command line and the streams to use, and gives an exit status.
//
// Start with Run. Each cmd_ file is one command: its flags as tagged fields, its help, and its work. Flags that
// several commands take are in package option. The work that they share is in load.go, report.go and
// destination.go, and printer.go and errors.go make their messages and statuses.
package cli

import (
	"cmp"
	"context"
	"fmt"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tally/tally/cmd/tally/internal/cli/option"
	"github.com/tally/tally/store"
)

//go:generate go test -run TestReference -update

// version is set by .ci/package.
var version string

// Run runs one command line, and returns its exit status.
func Run(ctx context.Context, args []string, env Env) int {
	a := newApp(env)
	root := newRoot(a)
	// Given nil, cobra would read os.Args.
	root.SetArgs(append([]string{}, args...))
	cmd, err := root.ExecuteContextC(ctx)
	if err != nil && !a.hasStarted {
		err = usageErrorOf(cmd, err)
	}
	return finish(ctx, a.printer, err)
}

// usageErrorOf words cobra's refusal of a command line. Its further lines, which suggest a command, become a hint.
func usageErrorOf(cmd *cobra.Command, refusal error) error {
	cause, suggestion, _ := strings.Cut(refusal.Error(), "\n")
	hint := strings.Join(strings.Fields(suggestion), " ") + "\nsee `" + cmd.CommandPath() + " --help`"
	return option.Usage(cause, strings.TrimSpace(hint))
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
	root.SetIn(a.env.Stdin)
	root.SetOut(a.env.Stdout)
	root.SetErr(a.env.Stderr)
	option.Bind(root.PersistentFlags(), a)
	option.Bind(root.PersistentFlags(), a.printer)
	root.AddCommand(
		newLoad(a), newLoads(a), newUnload(a), newUpdate(a), newStatus(a), newCheck(a),
		newRun(a), newReport(a), newDashboard(a), newSQL(a),
		newNames(a), newAlias(a), newExclude(a), newCategory(a), newForget(a),
	)
	return root
}

// command is a struct whose tagged fields are a command's flags, with the command's work.
type command interface {
	run(a *app, cmd *cobra.Command, args []string) error
}

// newCommand gives a command's description its flags and its work.
func newCommand(a *app, c command, cmd *cobra.Command) *cobra.Command {
	option.Bind(cmd.Flags(), c)
	addCompletions(a, cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		a.hasStarted = true
		if err := a.checkPaths(cmd.Flags()); err != nil {
			return err
		}
		return c.run(a, cmd, args)
	}
	return cmd
}

// needsFirstArg checks that there is a first argument, which what describes.
func needsFirstArg(what string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 {
			return option.Usage(cmd.Name()+" needs "+what, "")
		}
		return nil
	}
}

// needsOneArg is needsFirstArg for a command that takes no more.
func needsOneArg(what string) cobra.PositionalArgs {
	return cobra.MatchAll(needsFirstArg(what), cobra.MaximumNArgs(1))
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
