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
	period period
	params []string
	// flags holds the selecting flags, and no other of the command's.
	flags *pflag.FlagSet
}

func (o *selectOptions) register(a *app, cmd *cobra.Command) {
	o.flags = pflag.NewFlagSet("", pflag.ContinueOnError)
	o.period.register(o.flags)
	o.flags.StringArrayVar(&o.Kiosks, "kiosk", nil, "count the sales of the kiosk with this `name`; repeatable")
	o.flags.StringArrayVar(&o.Types, "type", nil, "count the workouts of the type with this `name`; repeatable")
	o.flags.BoolVar(&o.All, "all", false, "count every kiosk or type, whatever a counted file asked for")
	o.flags.IntVar(&o.Top, "top", 0, "show `N` rows of a ranking, or 0 for all")
	o.flags.StringArrayVar(&o.Ignore, "ignore", nil, "leave out the pairs that hold this `word`; repeatable")
	cmd.Flags().AddFlagSet(o.flags)
	cmd.Flags().StringArrayVar(&o.params, "param", nil, "give :NAME in your SQL a value, as `NAME=VALUE`; 10 is a number, 007 is text; repeatable")
	completeFrom(cmd, "period", namedPeriods...)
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
		o.Top = -1
	}
	if err := o.period.resolve(o.flags, a.Now()); err != nil {
		return err
	}
	o.Since, o.Until, o.Params = o.period.since, o.period.until, map[string]store.Value{}
	for _, param := range o.params {
		name, value, ok := strings.Cut(param, "=")
		name = strings.TrimPrefix(name, ":")
		_, twice := o.Params[name]
		if !ok || name == "" || twice || o.period.isSet() && (name == "since" || name == "until") {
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
	needs := store.Statement{SQL: d.SQL}.Needs()
	for _, param := range o.params {
		name, _, _ := strings.Cut(strings.TrimPrefix(param, ":"), "=")
		if !slices.Contains(needs, name) {
			a.warn(store.Problem{Cause: "the SQL has no :" + name + ", which --param gives"})
		}
	}
	return d.Check(o.Selection, o.given()...)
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

// notes say what a report covers.
func (o *selectOptions) notes(d store.Definition, report *store.Report) []string {
	notes := slices.Clone(report.Notes)
	if log, _ := d.Tables(); log != "" || o.period.isSet() {
		notes = append(notes, o.period.note())
	}
	for _, param := range o.params {
		notes = append(notes, strings.Replace(strings.TrimPrefix(param, ":"), "=", ": ", 1))
	}
	return notes
}

// parseParam takes for a number only what is written as one, so that 007 stays a name.
func parseParam(text string) store.Value {
	if n, err := strconv.ParseInt(text, 10, 64); err == nil && strconv.FormatInt(n, 10) == text {
		return store.Value{Kind: store.Integer, Integer: n}
	}
	if x, err := strconv.ParseFloat(text, 64); err == nil && regexp.MustCompile(`^-?(0|[1-9]\d*)\.\d+$`).MatchString(text) {
		return store.Value{Kind: store.Real, Real: x}
	}
	return store.Value{Kind: store.Text, Text: text}
}
