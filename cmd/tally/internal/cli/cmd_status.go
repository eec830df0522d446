package cli

import (
	"context"
	"slices"

	"github.com/spf13/cobra"

	"github.com/tally/tally/cmd/tally/internal/cli/option"
	"github.com/tally/tally/cmd/tally/internal/project"
	"github.com/tally/tally/cmd/tally/internal/show"
	"github.com/tally/tally/store"
)

type statusCommand struct {
	Output option.Output
	Stale  bool       `flag:"stale" help:"print only what is not ok, and exit with status 6 if there is any"`
	Expect option.Age `flag:"expect" help:"stale once the last date is more than this «age» back, such as 2d, unless a source has its own"`
}

func newStatus(a *app) *cobra.Command {
	return newCommand(a, &statusCommand{}, &cobra.Command{
		Use:   "status",
		Short: "Say how far each source has got, and which are stale or failed",
		Long: `List each kiosk or runner of each source in tally.toml: its rows, its last date, and
whether it is ok, stale, failed (a file or folder was not read) or empty.
Without a tally.toml, it lists them for each table.`,
		Example: `  tally status
  tally status --stale --config shop/tally.toml`,
		Args: cobra.NoArgs,
	})
}

func (c *statusCommand) run(a *app, cmd *cobra.Command, _ []string) error {
	p, err := a.readProject()
	if err != nil {
		return err
	}
	to, err := newListDestination(a, c.Output, []string{p.Path})
	if err != nil {
		return err
	}
	standings, err := c.standingsToList(cmd.Context(), a, p)
	if err != nil {
		return err
	}
	// With nothing to say, cron should get no output. A file is still written, or its old rows would stay.
	if len(standings) == 0 && to.path == "" {
		return nil
	}
	table := show.List(standings, []string{"source", "name", "rows", "last_date", "state"}, rowOfStanding)
	write := func() error { return to.write(cmd.Context(), to.contentOf(table)) }
	if err := sparingLoaded(cmd.Context(), a, "output", []string{to.path}, write); err != nil {
		return err
	}
	if c.Stale && len(standings) > 0 {
		return alreadyPrinted{errStale}
	}
	return nil
}

func (c *statusCommand) standingsToList(ctx context.Context, a *app, p *project.Project) ([]store.Standing, error) {
	sources := p.Sources
	if sources == nil {
		sources = project.LogsAsSources()
	}
	standings, err := readStandings(ctx, a, project.Watches(sources, p.Folder, c.Expect))
	if err != nil {
		return nil, err
	}
	if standings == nil && p.Sources == nil {
		problem := store.Problem{Cause: "no log is loaded", Hint: "load a file with `tally load TABLE FILE`"}
		return nil, &store.Error{Err: store.ErrNoData, Problems: []store.Problem{problem}}
	}
	if c.Stale {
		standings = slices.DeleteFunc(standings, func(s store.Standing) bool { return s.State == store.StateOK })
	}
	return standings, nil
}

func readStandings(ctx context.Context, a *app, watches []store.Watch) ([]store.Standing, error) {
	var standings []store.Standing
	err := a.database().Read(ctx, func(r *store.Reader) (err error) {
		standings, err = r.Status(watches, a.env.Now())
		return err
	})
	return standings, err
}

func rowOfStanding(s store.Standing) []show.Cell {
	return []show.Cell{
		show.TextCell(s.Source),
		show.TextCell(s.Name),
		show.IntCell(s.Rows),
		show.TextCell(s.LastDate),
		show.TextCell(s.State),
	}
}
