package cli

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/tally/tally/store"
)

// selectOptions are the flags that narrow a report.
type selectOptions struct {
	store.Selection
	params []string
	// flags holds the selecting flags, and no other of the command's.
	flags *pflag.FlagSet
}

func (o *selectOptions) register(a *app, cmd *cobra.Command) {
	o.flags = pflag.NewFlagSet("", pflag.ContinueOnError)
	o.flags.StringVar(&o.Since, "since", "", "count rows from this `date` on, as YYYY-MM-DD")
	o.flags.StringVar(&o.Until, "until", "", "count rows up to and including this `date`")
	o.flags.StringVar(&o.Period, "period", "", "count rows in this `period`: "+strings.Join(slices.Concat(store.Periods(), store.PeriodForms()), ", "))
	o.flags.StringVar(&o.By, "by", "", "run the report for each `group`: "+strings.Join(store.Groupings(), ", "))
	o.flags.StringVar(&o.Compare, "compare", "", "hold a ranking against another `period`: previous, year-ago, or one that --period takes")
	o.flags.StringVar(&o.DistanceUnit, "distance-unit", "", "show distances in this `unit`: km, mi or m")
	o.flags.StringArrayVar(&o.Kiosks, "kiosk", nil, "count the sales of the kiosk with this `name`; repeatable")
	o.flags.StringArrayVar(&o.Types, "type", nil, "count the workouts of the type with this `name`; repeatable")
	o.flags.BoolVar(&o.All, "all", false, "count every kiosk or type, whatever a counted file asked for")
	o.flags.IntVar(&o.Top, "top", 0, "show `N` rows of a ranking, or 0 for all")
	o.flags.StringArrayVar(&o.Ignore, "ignore", nil, "leave out the pairs that hold this `word`, or those within a phrase; repeatable")
	cmd.Flags().AddFlagSet(o.flags)
	cmd.Flags().StringArrayVar(&o.params, "param", nil, "give :NAME in your SQL a value, as `NAME=VALUE`; 10 is a number, 007 is text; repeatable")
	completeFrom(cmd, "period", append(store.Periods(), "last-7-days", "last-30-days")...)
	completeFrom(cmd, "compare", append([]string{"previous", "year-ago"}, store.Periods()...)...)
	completeFrom(cmd, "by", store.Groupings()...)
	completeFrom(cmd, "distance-unit", "km", "mi", "m")
	a.completeNames(cmd, "kiosk")
	a.completeNames(cmd, "type")
}

// resolve checks the flags, and fills in the Selection.
func (o *selectOptions) resolve(a *app) error {
	switch {
	case o.Top < 0:
		return usage("--top cannot be negative", "--top 0 shows every row")
	case o.All && len(o.Kiosks)+len(o.Types) > 0:
		return usage("--all cannot be combined with --kiosk or --type", "")
	case o.Top == 0 && o.flags.Changed("top"):
		// To the store 0 means the usual length, and a negative number all rows.
		o.Top = -1
	}
	for _, name := range o.given() {
		if o.flags.Lookup(name).Value.String() == "" {
			return usage("--"+name+" is empty", "give it a value, or leave it out")
		}
	}
	o.Now = a.Now()
	if err := o.Check(); err != nil {
		return err
	}
	if o.Until != "" && o.Since > o.Until {
		return usage("--since "+o.Since+" is after --until "+o.Until, "")
	}
	return o.resolveParams()
}

func (o *selectOptions) resolveParams() error {
	o.Params = map[string]store.Value{}
	hasPeriod := o.Since != "" || o.Until != "" || o.Period != ""
	for _, param := range o.params {
		name, value, ok := cutParam(param)
		_, given := o.Params[name]
		filledByPeriod := hasPeriod && (name == "since" || name == "until")
		if !ok || name == "" || given || filledByPeriod {
			return usage(fmt.Sprintf("--param takes NAME=VALUE, once for each name, not %q", param), "")
		}
		o.Params[name] = parseParam(value)
	}
	return nil
}

// resolveFor is resolve for one report, to which every flag that was given must apply.
func (o *selectOptions) resolveFor(a *app, d store.Definition) error {
	if err := o.resolve(a); err != nil {
		return err
	}
	for _, name := range o.unusedParams(d) {
		a.warn(store.Problem{Cause: "the SQL has no :" + name + ", which --param gives"})
	}
	return d.Check(o.Selection, o.given()...)
}

// unusedParams returns the names that --param gives and none of some reports has.
func (o *selectOptions) unusedParams(reports ...store.Definition) (names []string) {
	var needs []string
	for _, d := range reports {
		needs = append(needs, store.Statement{SQL: d.SQL}.Needs()...)
	}
	for _, param := range o.params {
		name, _, _ := cutParam(param)
		if !slices.Contains(needs, name) {
			names = append(names, name)
		}
	}
	return names
}

// given lists the selecting flags that were given.
func (o *selectOptions) given() (names []string) {
	o.flags.VisitAll(func(flag *pflag.Flag) {
		if flag.Changed {
			names = append(names, flag.Name)
		}
	})
	return names
}

// paramNotes returns a line for each --param, to stand under a report's title.
func (o *selectOptions) paramNotes() (notes []string) {
	for _, param := range o.params {
		name, value, _ := cutParam(param)
		notes = append(notes, name+": "+value)
	}
	return notes
}

// cutParam splits NAME=VALUE, or :NAME=VALUE.
func cutParam(param string) (name, value string, ok bool) {
	return strings.Cut(strings.TrimPrefix(param, ":"), "=")
}

// parseParam returns a number only for text in a number's usual form, so that 007 stays a name.
func parseParam(text string) store.Value {
	if n, err := strconv.ParseInt(text, 10, 64); err == nil && strconv.FormatInt(n, 10) == text {
		return store.Value{Kind: store.Integer, Integer: n}
	}
	if x, err := strconv.ParseFloat(text, 64); err == nil && regexp.MustCompile(`^-?(0|[1-9]\d*)\.\d+$`).MatchString(text) {
		return store.Value{Kind: store.Real, Real: x}
	}
	return store.Value{Kind: store.Text, Text: text}
}
