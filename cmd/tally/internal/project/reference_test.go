package project

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/spf13/pflag"

	"github.com/tally/tally/cmd/tally/internal/cli/option"
)

var update = flag.Bool("update", false, "rewrite docs/keys.md")

const keysPage = "../../../../docs/keys.md"

// TestKeyReference generates docs/keys.md from the keys.
func TestKeyReference(t *testing.T) {
	want := keyReference()
	if *update {
		if err := os.WriteFile(keysPage, []byte(want), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if got, _ := os.ReadFile(keysPage); string(got) != want {
		t.Error("docs/keys.md is stale: run go generate ./...")
	}
}

func keyReference() string {
	reportKeys := blankReportEntry().Keys
	dashboardKeys := option.FlagsOf()
	blankDashboardEntry().Keys.VisitAll(func(key *pflag.Flag) {
		if reportKeys.Lookup(key.Name) == nil {
			dashboardKeys.AddFlag(key)
		}
	})
	return "# The keys of tally.toml\n\n" +
		"<!-- Generated from the flags by `go generate ./...` -->\n\n" +
		"Most are the long flags of `load`, `report` and `dashboard`. " +
		"One that is repeatable takes a string or a list.\n" +
		"[Cron](cron.md) shows a whole file.\n" +
		keySection("[[source]]", option.FlagsOf(&SourceEntry{})) +
		keySection("[[output]]", reportKeys) +
		keySection("[[output]], for the dashboard only", dashboardKeys) +
		"\nThe dashboard has no `format`, and its `by` is the step of the trend.\n"
}

func keySection(title string, keys *pflag.FlagSet) string {
	section := "\n## " + title + "\n\n| Key | Value | Meaning |\n|---|---|---|\n"
	keys.VisitAll(func(key *pflag.Flag) {
		if !canBeKey(key.Name) {
			return
		}
		value, meaning := pflag.UnquoteUsage(key)
		value = cmp.Or(value, "true or false")
		meaning = strings.ReplaceAll(meaning, "*", `\*`)
		section += fmt.Sprintf("| `%s` | %s | %s |\n", key.Name, value, meaning)
	})
	return section
}
