package project

import (
	"path/filepath"
	"testing"
	"time"

	"github.com/tally/tally/cmd/tally/internal/cli/option"
	"github.com/tally/tally/store"
)

// parsed returns the project of some text, in the folder shop.
func parsed(t *testing.T, text string) *Project {
	t.Helper()
	p := At(filepath.Join("shop", "tally.toml"))
	if err := p.Parse([]byte(text)); err != nil {
		t.Fatal(err)
	}
	return p
}

func TestAnOutputStartsFromItsProjectsFolder(t *testing.T) {
	p := parsed(t, "[[output]]\nreport = 'busy.sql'\nfile = 'out/busy.csv'\n")
	outputs, err := p.Outputs(func(*OutputEntry) error { return nil })
	if err != nil {
		t.Fatal(err)
	}
	output := outputs[0]
	if got := filepath.ToSlash(output.Report); got != "shop/busy.sql" {
		t.Errorf("the report is %s", got)
	}
	to := output.ReportFlags.Output
	if got := filepath.ToSlash(filepath.Join(to.Folder, to.Path)); got != "shop/out/busy.csv" {
		t.Errorf("the file is %s", got)
	}
	if output.TimeLimit != time.Minute {
		t.Errorf("the time limit is %s, but the key's help says 1m", output.TimeLimit)
	}
}

func TestWhatIsExpectedOfASource(t *testing.T) {
	usual := option.Age{Days: 2, IsSet: true}
	for keys, want := range map[string]option.Age{
		"table = 'sales'":                  usual,
		"table = 'sales'\nexpect = '1w'":   {Days: 7, IsSet: true},
		"table = 'flavors'":                {},
		"table = 'flavors'\nexpect = '0d'": {IsSet: true},
	} {
		p := parsed(t, "[[source]]\nname = 'a'\nfiles = 'a.csv'\n"+keys)
		watch := Watches(p.Sources, p.Folder, usual)[0]
		if watch.Expects != want.IsSet || watch.Days != want.Days {
			t.Errorf("%q gives %+v", keys, watch)
		}
	}
}

func TestASavedPathStartsFromTheProjectUnlessItIsAbsoluteAndOutside(t *testing.T) {
	root := t.TempDir()
	t.Chdir(root)
	outside := filepath.Join(root, "a.csv")
	inside := filepath.Join(root, "shop", "a.csv")
	for path, want := range map[string]string{
		"shop/tills/*.csv": "tills/*.csv",
		"a.csv":            "../a.csv",
		inside:             "a.csv",
		outside:            filepath.ToSlash(outside),
	} {
		if got := savedPath("shop", path); got != want {
			t.Errorf("%s is saved as %s, want %s", path, got, want)
		}
	}
}

func TestFlagsAreWordedAsKeys(t *testing.T) {
	for want, flags := range map[string][]store.Flag{
		`skip-bad = true`:   {{Name: "skip-bad"}},
		`no-bots = false`:   {{Name: "no-bots", Value: "false"}},
		`missing = "false"`: {{Name: "missing", Value: "false"}},
		`file`:              {{Name: "output"}},
		`--dry-run`:         {{Name: "dry-run"}},
		`map = ["a=\"A\"", "b=B"] and unit = "km"`: {
			{Name: "map", Value: `a="A"`}, {Name: "unit", Value: "km"}, {Name: "map", Value: "b=B"},
		},
	} {
		if got := AsKeys(flags); got != want {
			t.Errorf("%v is worded %s, want %s", flags, got, want)
		}
	}
}
