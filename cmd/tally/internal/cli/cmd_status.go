package cli

import (
	"context"
	"slices"

	"github.com/spf13/cobra"

	"github.com/tally/tally/cmd/tally/internal/render"
	"github.com/tally/tally/store"
)

// logTables are the tables that have dates. The others are catalogues.
var logTables = []string{"sales", "diary", "visits"}

func isLog(table string) bool { return slices.Contains(logTables, table) }

type statusOptions struct {
	config string
	stale  bool
	expect age
	output outputOptions
}

func newStatus(a *app) *cobra.Command {
	var o statusOptions
	cmd := &cobra.Command{
		Use:   "status",
		Short: "Say how far each source has got, and which are stale or failed",
		Long: `List each kiosk or runner of each source in tally.toml: its rows, its last date, and
whether it is ok, stale, failed (a file was refused) or empty. Without a
tally.toml, the tables stand in for sources.`,
		Example: `  tally status
  tally status --stale --config shop/tally.toml`,
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE:              func(cmd *cobra.Command, _ []string) error { return o.run(cmd.Context(), a) },
	}
	registerConfig(cmd, &o.config)
	o.output.register(cmd)
	cmd.Flags().BoolVar(&o.stale, "stale", false, "print only what is not ok, and exit with status 6 if there is any")
	cmd.Flags().Var(&o.expect, "expect", "stale once the last date is more than this `age` back, such as 2d, unless a source has its own")
	return cmd
}

func (o *statusOptions) run(ctx context.Context, a *app) error {
	p, err := a.readProject(o.config)
	if err != nil {
		return err
	}
	if !p.exists && o.config != "" {
		return p.missing()
	}
	if err := o.output.resolve(a, "table", p.path); err != nil {
		return err
	}
	standings, err := a.standings(ctx, o.watches(p))
	if err != nil {
		return err
	}
	if standings == nil {
		return newError(store.ErrNoData, store.Problem{Cause: "no log is loaded", Hint: "load a file with `tally load TABLE FILE`"})
	}
	if o.stale {
		standings = slices.DeleteFunc(standings, func(s store.Standing) bool { return s.State == store.StateOK })
	}
	// With nothing to say, cron should get no output. A file is still written, or its old rows would stay.
	if len(standings) == 0 && o.output.path == "" {
		return nil
	}
	if err := o.output.write(ctx, a, statusTable(standings)); err != nil {
		return err
	}
	if o.stale && len(standings) > 0 {
		return printed{errStale}
	}
	return nil
}

// watches returns those of the project's sources or, if it has none, one for each log.
func (o *statusOptions) watches(p *project) (watches []store.Watch) {
	if p.sources != nil {
		return p.watches(o.expect)
	}
	for _, table := range logTables {
		watches = append(watches, store.Watch{Table: table, Expects: o.expect.isSet, Days: o.expect.days})
	}
	return watches
}

func (a *app) standings(ctx context.Context, watches []store.Watch) (standings []store.Standing, err error) {
	err = a.store().Read(ctx, func(r *store.Reader) error {
		standings, err = r.Status(watches, a.Now())
		return err
	})
	return standings, err
}

func statusTable(standings []store.Standing) *render.Table {
	var rows [][]render.Cell
	for _, s := range standings {
		rows = append(rows, []render.Cell{
			render.TextCell(s.Source), render.TextCell(s.Name), render.IntCell(s.Rows), render.TextCell(s.LastDate), render.TextCell(s.State),
		})
	}
	return &render.Table{Columns: []string{"source", "name", "rows", "last_date", "state"}, Rows: render.Rows(rows)}
}
