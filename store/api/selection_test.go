package api

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/tally/tally/store/problem"
)

func TestSelectionCheck(t *testing.T) {
	for _, c := range []struct {
		selection Selection
		// says is part of the error, or "" if there is none.
		says string
	}{
		{Selection{}, ""},
		{Selection{Since: "1000-01-01"}, ""},
		{Selection{Since: "0999-12-31"}, "is not a date"},
		{Selection{Until: "2026-02-30"}, "is not a date"},
		{Selection{Period: "2026-Q1", By: "kiosk", DistanceUnit: "mi"}, ""},
		{Selection{Period: "2026", Until: "2026-03-01"}, "cannot be combined"},
		{Selection{Period: "soon"}, `does not take "soon"`},
		{Selection{By: "hour"}, `does not take "hour"`},
		{Selection{DistanceUnit: "yd"}, `does not take "yd"`},
		{Selection{Weekday: 7}, ""},
		{Selection{Weekday: 8}, "is not a weekday"},
		{Selection{Weekday: -1}, "is not a weekday"},
		{Selection{Since: "2026-03-01", Compare: CompareYearAgo}, ""},
		{Selection{Period: "last-week", Compare: "2025"}, ""},
		{Selection{Period: "last-week", Compare: "then"}, `does not take "then"`},
		{Selection{Until: "2026-03-01", Compare: ComparePrevious}, "needs a period that has a start"},
	} {
		err := c.selection.Check()
		if c.says == "" {
			if err != nil {
				t.Errorf("%+v: %v", c.selection, err)
			}
		} else if !errors.Is(err, problem.ErrBadOption) || !strings.Contains(err.Error(), c.says) {
			t.Errorf("%+v: got %v, want %q", c.selection, err, c.says)
		}
	}
}

func TestSelectionDays(t *testing.T) {
	s := Selection{Period: "last-month", Now: time.Date(2026, 3, 15, 12, 0, 0, 0, time.UTC)}
	if since, until := s.Days(); since != "2026-02-01" || until != "2026-02-28" {
		t.Errorf("got %s to %s", since, until)
	}
}
