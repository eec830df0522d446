package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tally/tally/cmd/tally/internal/render"
	"github.com/tally/tally/store"
)

// builtIn is a built-in report as the commands know it.
type builtIn struct {
	name string
	// log and catalogue are the tables that it reads.
	log, catalogue string
	// flags are those that select for it, besides a period. The first takes names or words.
	flags []string
	look  render.Table
}

var builtIns = []builtIn{
	{store.TopFlavors, "sales", "flavors", []string{"kiosk", "all", "top"}, render.Table{
		Title: "Top flavors", Empty: "No sale is in this period.", Subject: []int{1}, OneLine: true,
		Chart: &render.Chart{Caption: "Scoops sold", Bars: 2},
	}},
	{store.AboveAverage, "diary", "", []string{"type", "all"}, render.Table{
		Title: "Runners above the average", Empty: "No runner is above the average.", Subject: []int{0},
		Chart: &render.Chart{Caption: "Mean distance, in metres", Bars: 3, Line: 4, LineLabel: "Mean of all workouts"},
	}},
	{store.TopBigram, "visits", "pages", []string{"ignore", "top"}, render.Table{
		Title: "Top word pairs in visited titles", Empty: "No visited page has a word pair in its title.", Subject: []int{1, 2},
		Chart: &render.Chart{Caption: "Times seen", Bars: 3},
	}},
}

func builtInNames() (names []string) {
	for _, b := range builtIns {
		names = append(names, b.name)
	}
	return names
}

func findBuiltIn(name string) (builtIn, error) {
	if i := slices.Index(builtInNames(), name); i >= 0 {
		return builtIns[i], nil
	}
	return builtIn{}, usage(fmt.Sprintf("no report is named %q", name), "the built-in reports are "+strings.Join(builtInNames(), ", "))
}

// selectOptions narrow the built-in reports.
type selectOptions struct {
	period
	kiosks, types, ignore []string
	all                   bool
	top                   int
}

func (o *selectOptions) register(a *app, cmd *cobra.Command, usualTop string) {
	o.period.register(cmd)
	flags := cmd.Flags()
	flags.StringArrayVar(&o.kiosks, "kiosk", nil, "count the sales of the kiosk with this `name`; repeatable")
	flags.StringArrayVar(&o.types, "type", nil, "count the workouts of the type with this `name`; repeatable")
	flags.BoolVar(&o.all, "all", false, "count every kiosk or type, whatever a counted file asked for")
	flags.IntVar(&o.top, "top", 0, "show `N` rows of a ranking, or 0 for all (default "+usualTop+")")
	flags.StringArrayVar(&o.ignore, "ignore", nil, "leave out the pairs that hold this `word`; repeatable")
	a.completeNames(cmd, "kiosk")
	a.completeNames(cmd, "type")
}

// resolve checks the flags, of which only some may apply to what is being asked.
func (o *selectOptions) resolve(a *app, cmd *cobra.Command, what string, applying ...string) error {
	for _, flag := range []string{"kiosk", "type", "all", "top", "ignore"} {
		if cmd.Flags().Changed(flag) && !slices.Contains(applying, flag) {
			return usage("--"+flag+" does not apply to "+what, "")
		}
	}
	switch {
	case o.top < 0:
		return usage("--top cannot be negative", "--top 0 shows every row")
	case o.all && len(o.kiosks)+len(o.types) > 0:
		return usage("--all cannot be combined with --kiosk or --type", "")
	case o.top == 0 && cmd.Flags().Changed("top"):
		o.top = -1
	}
	return o.period.resolve(cmd, a.Now())
}

func (o *selectOptions) prepare(r *store.Reader, b builtIn) (*store.Report, error) {
	return r.Report(b.name, store.Selection{
		Names: map[string][]string{"kiosk": o.kiosks, "type": o.types}[b.flags[0]],
		All:   o.all, Top: o.top, Ignore: o.ignore, Since: o.since, Until: o.until,
	})
}

// table runs a prepared report, and says what it selected, apart from the period.
func (o *selectOptions) table(r *store.Reader, b builtIn, report *store.Report) (*render.Table, error) {
	result, err := r.Query(report.Statement)
	if err != nil {
		return nil, err
	}
	t := fill(b.look, result, 2)
	label := map[string]string{"kiosk": "Kiosks: ", "type": "Types: "}[b.flags[0]]
	switch {
	case label == "" && o.ignore != nil:
		t.Notes = []string{"Ignoring: " + someOf(o.ignore)}
	case label == "":
	case report.Names == nil:
		t.Notes = []string{label + "all"}
	case report.Stored:
		t.Notes = []string{label + someOf(report.Names) + " (the query of the last counted file)"}
	default:
		t.Notes = []string{label + someOf(report.Names)}
	}
	return t, nil
}

func someOf(names []string) string {
	const most = 20
	if len(names) == 0 {
		return "none"
	} else if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
}
