package cli

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"github.com/tally/tally/store"
)

// selectOptions are the flags that narrow a report.
type selectOptions struct {
	store.Selection
	Pairs []string `flag:"param" help:"give :NAME in your SQL a value, as «NAME=VALUE»; 10 is a number, 007 is text"`
}

// resolve checks the flags, and fills in the Selection. It returns the names
// of those that were given, and warns of a parameter that none of some reports has.
func (o *selectOptions) resolve(a *app, flags *pflag.FlagSet, reports ...store.Definition) (given []string, err error) {
	flagsOf(&store.Selection{}).VisitAll(func(flag *pflag.Flag) {
		if flags.Changed(flag.Name) {
			given = append(given, flag.Name)
		}
	})
	for _, name := range given {
		if flags.Lookup(name).Value.String() == "" {
			return nil, badFlag(name, "is empty", "give it a value, or leave it out")
		}
	}
	if o.Top == 0 && flags.Changed("top") {
		// To the store 0 means the usual length, and a negative number all rows.
		o.Top = -1
	}
	o.Now = a.Now()
	switch err := o.Check(); {
	case err != nil:
		return nil, err
	case o.All && len(o.Kiosks)+len(o.Types) > 0:
		return nil, badFlag("all", "cannot be combined with a kiosk or type", "")
	case o.Until != "" && o.Since > o.Until:
		return nil, badFlag("since", "is after the last day, "+o.Until, "")
	}
	return given, o.resolveParams(a, reports)
}

func (o *selectOptions) resolveParams(a *app, reports []store.Definition) error {
	var needs []string
	for _, d := range reports {
		needs = append(needs, store.Statement{SQL: d.SQL}.Needs()...)
	}
	o.Params = map[string]store.Value{}
	hasPeriod := o.Since+o.Until+o.Period != ""
	for _, pair := range o.Pairs {
		name, value, ok := cutParam(pair)
		_, twice := o.Params[name]
		filledByPeriod := hasPeriod && (name == "since" || name == "until")
		if !ok || name == "" || twice || filledByPeriod {
			return badFlag("param", fmt.Sprintf("takes NAME=VALUE, once for each name, not %q", pair), "")
		}
		if !slices.Contains(needs, name) {
			a.warn(store.Problem{Flag: store.Flag{Name: "param", Value: pair}, Cause: "is not used: the SQL has no :" + name})
		}
		o.Params[name] = parseParam(value)
	}
	return nil
}

// paramNotes returns a line for each parameter, to stand under a report's title.
func (o *selectOptions) paramNotes() (notes []string) {
	for _, pair := range o.Pairs {
		name, value, _ := cutParam(pair)
		notes = append(notes, name+": "+value)
	}
	return notes
}

// cutParam splits NAME=VALUE, or :NAME=VALUE.
func cutParam(pair string) (name, value string, ok bool) {
	return strings.Cut(strings.TrimPrefix(pair, ":"), "=")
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
