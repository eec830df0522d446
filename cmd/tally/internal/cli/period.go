package cli

import (
	"fmt"
	"strings"
	"time"

	"github.com/spf13/pflag"
)

var namedPeriods = []string{"today", "yesterday", "this-week", "last-week", "this-month", "last-month"}

// period is a range of days, as the flags give it and then as two dates.
type period struct {
	name, since, until string
}

func (p *period) register(flags *pflag.FlagSet) {
	flags.StringVar(&p.since, "since", "", "count rows from this `date` on, as YYYY-MM-DD")
	flags.StringVar(&p.until, "until", "", "count rows up to and including this `date`")
	flags.StringVar(&p.name, "period", "", "count rows in this `period`: "+strings.Join(namedPeriods, ", ")+", YYYY-MM or YYYY")
}

// resolve checks the flags, and turns a named period into dates.
func (p *period) resolve(flags *pflag.FlagSet, now time.Time) error {
	given := flags.Changed
	for _, flag := range [][2]string{{"since", p.since}, {"until", p.until}} {
		if _, err := time.Parse(time.DateOnly, flag[1]); err != nil && given(flag[0]) {
			return usage(fmt.Sprintf("--%s: %q is not a date", flag[0], flag[1]), "write it as YYYY-MM-DD")
		}
	}
	switch {
	case given("period") && (given("since") || given("until")):
		return usage("--period cannot be combined with --since or --until", "")
	case given("period"):
		first, last, ok := daysOf(p.name, now)
		if !ok {
			return usage(fmt.Sprintf("no period is named %q", p.name), "--period takes "+strings.Join(namedPeriods, ", ")+", YYYY-MM or YYYY")
		}
		p.since, p.until = first.Format(time.DateOnly), last.Format(time.DateOnly)
	case p.until != "" && p.since > p.until:
		return usage("--since "+p.since+" is after --until "+p.until, "")
	}
	return nil
}

func daysOf(name string, now time.Time) (first, last time.Time, ok bool) {
	// The local date is moved to UTC, where every day has a midnight and 24 hours.
	today := time.Date(now.Year(), now.Month(), now.Day(), 0, 0, 0, 0, time.UTC)
	monday := today.AddDate(0, 0, -(int(today.Weekday())+6)%7)
	month := today.AddDate(0, 0, 1-today.Day())
	switch name {
	case "today":
		return today, today, true
	case "yesterday":
		return today.AddDate(0, 0, -1), today.AddDate(0, 0, -1), true
	case "this-week":
		return monday, monday.AddDate(0, 0, 6), true
	case "last-week":
		return monday.AddDate(0, 0, -7), monday.AddDate(0, 0, -1), true
	case "this-month":
		return month, month.AddDate(0, 1, -1), true
	case "last-month":
		return month.AddDate(0, -1, 0), month.AddDate(0, 0, -1), true
	}
	if first, err := time.Parse("2006-01", name); err == nil {
		return first, first.AddDate(0, 1, -1), true
	}
	first, err := time.Parse("2006", name)
	return first, first.AddDate(1, 0, -1), err == nil
}

func (p *period) isSet() bool { return p.since+p.until != "" }

func (p *period) note() string {
	var text string
	switch {
	case !p.isSet():
		text = "all dates"
	case p.since == p.until:
		text = p.since
	case p.until == "":
		text = "since " + p.since
	case p.since == "":
		text = "until " + p.until
	default:
		text = p.since + " to " + p.until
	}
	return "Period: " + text
}
