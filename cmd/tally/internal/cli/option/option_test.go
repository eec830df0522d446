package option

import (
	"strings"
	"testing"
	"time"

	"github.com/tally/tally/store"
)

func TestCount(t *testing.T) {
	for text, want := range map[string]count{"0": 0, "010": 10, "2147483647": 2147483647} {
		var got count
		if err := got.Set(text); err != nil || got != want {
			t.Errorf("%s is read as %d, %v", text, got, err)
		}
	}
	for _, text := range []string{"", "-1", "0x10", "2147483648"} {
		if new(count).Set(text) == nil {
			t.Errorf("%q is taken for a count", text)
		}
	}
}

func TestAge(t *testing.T) {
	for text, days := range map[string]int{"0d": 0, "2d": 2, "3w": 21, "16383d": 16383} {
		var got Age
		if err := got.Set(text); err != nil || got != (Age{Days: days, IsSet: true}) {
			t.Errorf("%s is read as %+v, %v", text, got, err)
		}
	}
	for _, text := range []string{"", "2", "d", "-1d", "1m", "16384d"} {
		if new(Age).Set(text) == nil {
			t.Errorf("%q is taken for an age", text)
		}
	}
}

func TestALoadHasOneMode(t *testing.T) {
	for line, want := range map[string]string{
		"":                       "",
		"--refresh":              "refresh",
		"--again":                "again",
		"--merge=false --append": "append",
		"--refresh --merge":      "--refresh is a second answer to one question",
		"--again --replace":      "--again is a second answer to one question",
	} {
		var load Load
		if err := FlagsOf(&load).Parse(strings.Fields(line)); err != nil {
			t.Fatal(err)
		}
		err := load.ResolveMode()
		got := load.Mode.Flag()
		if err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("%q gives %q, want %q", line, got, want)
		}
	}
}

func TestAParameterIsANumberOnlyInItsUsualForm(t *testing.T) {
	for text, want := range map[string]store.Kind{
		"10": store.Integer, "-3": store.Integer,
		"0.50": store.Real, "-1.5": store.Real,
		"007": store.Text, "+1": store.Text, "1e5": store.Text, "00.5": store.Text, "": store.Text,
	} {
		if got := paramValue(text); got.Kind != want {
			t.Errorf("%q is read as %+v", text, got)
		}
	}
}

func TestSelectionsThatAreRefused(t *testing.T) {
	for line, want := range map[string]string{
		"--since=":                              "--since is empty",
		"--all --type run":                      "--all cannot be combined",
		"--since 2026-03-02 --until 2026-03-01": "--since is after the last day",
		"--param a":                             "--param takes NAME=VALUE",
		"--param a=1 --param :a=2":              "--param takes NAME=VALUE",
		"--period 2026 --param since=1":         "--param takes NAME=VALUE",
	} {
		var selection Selection
		flags := FlagsOf(&selection)
		if err := flags.Parse(strings.Fields(line)); err != nil {
			t.Fatal(err)
		}
		_, err := selection.Resolve(flags, time.Now(), nil, func(...store.Problem) {})
		if err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%s gives %v, want %q", line, err, want)
		}
	}
}
