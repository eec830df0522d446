package problem_test

import (
	"slices"
	"testing"

	"github.com/tally/tally/store/problem"
)

func TestAProblemSaysAsMuchOfItsPlaceAsIsKnown(t *testing.T) {
	for _, c := range []struct {
		problem           problem.Problem
		asString, asError string
	}{
		{problem.Problem{Cause: "is bad"}, "is bad", "is bad"},
		{problem.Problem{Line: 3, Cause: "is bad"}, "is bad", "line 3: is bad"},
		{problem.Problem{File: "a.csv", Cause: "is bad"}, "a.csv: is bad", "a.csv: is bad"},
		{problem.Problem{File: "a.csv", Line: 3, Cause: "is bad"}, "a.csv:3: is bad", "a.csv:3: is bad"},
		{problem.Problem{Flag: problem.Flag{Name: "fill"}, Cause: "is bad"}, "--fill is bad", "--fill is bad"},
	} {
		if got := c.problem.String(); got != c.asString {
			t.Errorf("String gives %q, want %q", got, c.asString)
		}
		if got := c.problem.Error(); got != c.asError {
			t.Errorf("Error gives %q, want %q", got, c.asError)
		}
	}
}

func TestHintsComeBeforeRemedies(t *testing.T) {
	p := problem.Problem{
		Hint: "one\ntwo\n",
		Remedies: []problem.Remedy{
			problem.WithFlag("add", "sheet", "May"),
			{Flags: []problem.Flag{{Name: "append"}, {Name: "skip-bad"}}, After: "keeps both"},
		},
	}
	want := []string{"one", "two", "add --sheet May", "--append --skip-bad keeps both"}
	if got := p.Hints(problem.CommandLine); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAFlagCanBePastedIntoAShell(t *testing.T) {
	for value, want := range map[string]string{
		"":           "--set",
		"false":      "--set=false",
		"kiosk=Park": "--set kiosk=Park",
		"kiosk=#3":   "--set 'kiosk=#3'",
		"Ada's shop": `--set 'Ada'\''s shop'`,
	} {
		if got := (problem.Flag{Name: "set", Value: value}).String(); got != want {
			t.Errorf("%q gives %s, want %s", value, got, want)
		}
	}
}

func TestAChoiceEndsInAddAndItsFlags(t *testing.T) {
	for condition, want := range map[string]string{
		"":             "add --sheet May",
		"if it is May": "if it is May, add --sheet May",
	} {
		choice := problem.Choice(condition, "sheet", "May")
		if got := choice.Worded(problem.CommandLine); got != want || !choice.IsChoice || choice.Condition != condition {
			t.Errorf("%q gives %q from %+v, want %q", condition, got, choice, want)
		}
	}
}
