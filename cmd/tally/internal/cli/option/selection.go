package option

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/tally/tally/store"
)

// Selection is the flags that narrow a report.
type Selection struct {
	store.Selection
	ParamPairs []string `flag:"param" help:"give :NAME in your SQL a value, as «NAME=VALUE»; 10 is a number, 007 is text"`
}

// GivenSelectingFlags returns the names of the flags of store.Selection that were given.
func GivenSelectingFlags(flags *pflag.FlagSet) []string {
	var given []string
	FlagsOf(&store.Selection{}).VisitAll(func(flag *pflag.Flag) {
		if flags.Changed(flag.Name) {
			given = append(given, flag.Name)
		}
	})
	return given
}

// Resolve checks the flags, which are bound to s, and returns the selection that they make on the day of now.
// It calls warn for each parameter that none of the reports has.
func (s *Selection) Resolve(
	flags *pflag.FlagSet, now time.Time, reports []store.Definition, warn func(...store.Problem),
) (store.Selection, error) {
	for _, name := range GivenSelectingFlags(flags) {
		if err := refuseRepeats(flags, name); err != nil {
			return store.Selection{}, err
		}
		if flags.Lookup(name).Value.String() == "" {
			return store.Selection{}, Bad(name, "is empty", "give it a value, or leave it out")
		}
	}
	selection := s.Selection
	selection.Now = now
	if selection.Top == 0 && flags.Changed("top") {
		// To the store 0 means the usual length, and a negative number all rows.
		selection.Top = -1
	}
	if err := checkSelection(selection); err != nil {
		return store.Selection{}, err
	}
	params, err := s.params(reports, warn)
	selection.Params = params
	return selection, err
}

func checkSelection(s store.Selection) error {
	if err := s.Check(); err != nil {
		return err
	}
	hasNames := len(s.Kiosks) > 0 || len(s.Types) > 0
	if s.All && hasNames {
		return Bad("all", "cannot be combined with a kiosk or type", "")
	}
	if s.Until != "" && s.Since > s.Until {
		return Bad("since", "is after the last day, "+s.Until, "")
	}
	return nil
}

func (s *Selection) params(reports []store.Definition, warn func(...store.Problem)) (map[string]store.Value, error) {
	var needed []string
	for _, report := range reports {
		needed = append(needed, store.Statement{SQL: report.SQL}.Needs()...)
	}
	params := map[string]store.Value{}
	for _, pair := range s.ParamPairs {
		name, value, hasValue := cutParam(pair)
		_, isRepeated := params[name]
		if !hasValue || name == "" || isRepeated || s.periodFills(name) {
			return nil, Bad("param", fmt.Sprintf("takes NAME=VALUE, once for each name, not %q", pair), "")
		}
		if !slices.Contains(needed, name) {
			flag := store.Flag{Name: "param", Value: pair}
			warn(store.Problem{Flag: flag, Cause: "is not used: the SQL has no :" + name})
		}
		params[name] = paramValue(value)
	}
	return params, nil
}

// periodFills reports whether a parameter already gets its value from --since, --until or --period.
func (s *Selection) periodFills(param string) bool {
	hasPeriod := s.Since != "" || s.Until != "" || s.Period != ""
	isEndOfPeriod := param == "since" || param == "until"
	return hasPeriod && isEndOfPeriod
}

// ParamNotes returns a line for each parameter, to stand under a report's title.
func (s *Selection) ParamNotes() []string {
	var notes []string
	for _, pair := range s.ParamPairs {
		name, value, _ := cutParam(pair)
		notes = append(notes, name+": "+value)
	}
	return notes
}

// cutParam splits NAME=VALUE, or :NAME=VALUE.
func cutParam(pair string) (name, value string, ok bool) {
	return strings.Cut(strings.TrimPrefix(pair, ":"), "=")
}

var usualFraction = regexp.MustCompile(`^-?(0|[1-9]\d*)\.\d+$`)

// paramValue returns a number only for text in a number's usual form, so that 007 stays a name.
func paramValue(text string) store.Value {
	if n, err := strconv.ParseInt(text, 10, 64); err == nil && strconv.FormatInt(n, 10) == text {
		return store.Value{Kind: store.Integer, Integer: n}
	}
	if x, err := strconv.ParseFloat(text, 64); err == nil && usualFraction.MatchString(text) {
		return store.Value{Kind: store.Real, Real: x}
	}
	return store.Value{Kind: store.Text, Text: text}
}
