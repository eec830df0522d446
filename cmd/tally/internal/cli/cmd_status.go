package cli

import (
	"context"
	"slices"

	"github.com/spf13/cobra"

	"github.com/tally/tally/cmd/tally/internal/show"
	"github.com/tally/tally/store"
)

// logTables are the tables that have dates. The others are catalogues.
var logTables = []string{"sales", "diary", "visits"}

func isLog(table string) bool { return slices.Contains(logTables, table) }

type statusOptions struct {
	projectOptions
	Output outputOptions
	Stale  bool `flag:"stale" help:"print only what is not ok, and exit with status 6 if there is any"`
	Expect age  `flag:"expect" help:"stale once the last date is more than this «age» back, such as 2d, unless a source has its own"`
}

func newStatus(a *app) *cobra.Command {
	return a.command(&statusOptions{}, &cobra.Command{
		Use:   "status",
		Short: "Say how far each source has got, and which are stale or failed",
		Long: `List each kiosk or runner of each source in tally.toml: its rows, its last date, and
whether it is ok, stale, failed (a file or folder was not read) or empty.
Without a tally.toml, the tables stand in for sources.`,
		Example: `  tally status
  tally status --stale --config shop/tally.toml`,
		Args: cobra.NoArgs,
	})
}

func (o *statusOptions) run(a *app, cmd *cobra.Command, _ []string) error {
	p, err := o.readProject(a)
	if err != nil {
		return err
	}
	if p.text == nil && o.Config != "" {
		return p.missing()
	}
	if err := o.Output.resolve(a, "table", p.path); err != nil {
		return err
	}
	if p.sources == nil {
		for _, table := range logTables {
			p.sources = append(p.sources, &source{Table: table})
		}
	}
	standings, err := a.standings(cmd.Context(), p.watches(o.Expect))
	if err != nil {
		return err
	}
	if standings == nil {
		return fail(store.ErrNoData, store.Problem{Cause: "no log is loaded", Hint: "load a file with `tally load TABLE FILE`"})
	}
	if o.Stale {
		standings = slices.DeleteFunc(standings, func(s store.Standing) bool { return s.State == store.StateOK })
	}
	// With nothing to say, cron should get no output. A file is still written, or its old rows would stay.
	if len(standings) == 0 && o.Output.Path == "" {
		return nil
	}
	t := show.List(standings, []string{"source", "name", "rows", "last_date", "state"}, func(s store.Standing) []show.Cell {
		return []show.Cell{show.TextCell(s.Source), show.TextCell(s.Name), show.IntCell(s.Rows), show.TextCell(s.LastDate), show.TextCell(s.State)}
	})
	err = a.writeTo(cmd.Context(), o.Output.Path, o.Output.contentOf(a, t))
	if err == nil && o.Stale && len(standings) > 0 {
		return printed{errStale}
	}
	return err
}

func (a *app) standings(ctx context.Context, watches []store.Watch) (standings []store.Standing, err error) {
	err = a.store().Read(ctx, func(r *store.Reader) error {
		standings, err = r.Status(watches, a.Now())
		return err
	})
	return standings, err
}
