package cli

import (
	"bytes"
	"cmp"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/cobra/doc"
	"github.com/spf13/pflag"
)

var update = flag.Bool("update", false, "rewrite the command reference and the man pages")

// TestReference generates docs/commands.md, docs/keys.md and docs/man from the commands.
func TestReference(t *testing.T) {
	root := newRoot(&app{})
	files := map[string]*bytes.Buffer{"commands.md": bytes.NewBufferString(
		"# Commands\n\n<!-- Generated from the commands by `go generate ./...` -->\n")}
	for _, cmd := range append([]*cobra.Command{root}, root.Commands()...) {
		fmt.Fprintf(files["commands.md"], "\n## %s\n\n```text\n%s\n\n%s\n\nExamples:\n%s\n\nFlags:\n%s```\n",
			cmd.CommandPath(), cmd.UseLine(), cmd.Long, cmd.Example, cmd.LocalFlags().FlagUsagesWrapped(100))
	}
	files["keys.md"] = keyReference()
	for _, cmd := range append([]*cobra.Command{root}, root.Commands()...) {
		page := new(bytes.Buffer)
		// The page is made from Markdown, where only a code block keeps its columns.
		cmd.Long = strings.ReplaceAll(cmd.Long, "\n  ", "\n    ")
		if err := doc.GenMan(cmd, &doc.GenManHeader{Source: "tally", Manual: "tally", Date: &time.Time{}}, page); err != nil {
			t.Fatal(err)
		}
		name := "man/" + strings.ReplaceAll(cmd.CommandPath(), " ", "-") + ".1"
		files[name] = bytes.NewBufferString(strings.Replace(page.String(), "Jan 0001", "", 1))
	}
	for name, want := range files {
		path := filepath.Join("../../../../docs", name)
		if *update {
			if err := os.WriteFile(path, want.Bytes(), 0o666); err != nil {
				t.Fatal(err)
			}
		}
		if got, _ := os.ReadFile(path); !bytes.Equal(got, want.Bytes()) {
			t.Errorf("docs/%s is stale: run go generate ./...", name)
		}
	}
}

func keyReference() *bytes.Buffer {
	page := bytes.NewBufferString("# The keys of tally.toml\n\n<!-- Generated from the flags by `go generate ./...` -->\n\n" +
		"Most are the long flags of `load`, `report` and `dashboard`. One that is repeatable takes a string or a list.\n" +
		"[Cron](cron.md) shows a whole file.\n")
	report, dashboard := new(output).keys(), (&output{dashboard: &dashboardOptions{}}).keys()
	section := func(title string, keys, shown *pflag.FlagSet) {
		fmt.Fprintf(page, "\n## %s\n\n| Key | Value | Meaning |\n|---|---|---|\n", title)
		keys.VisitAll(func(key *pflag.Flag) {
			if notKeys[key.Name] != "" || shown != nil && shown.Lookup(key.Name) != nil {
				return
			}
			value, meaning := pflag.UnquoteUsage(key)
			fmt.Fprintf(page, "| `%s` | %s | %s |\n", key.Name, cmp.Or(value, "true or false"), strings.ReplaceAll(meaning, "*", `\*`))
		})
	}
	section("[[source]]", flagsOf(&source{}), nil)
	section("[[output]]", report, nil)
	section("[[output]], for the dashboard only", dashboard, report)
	page.WriteString("\nThe dashboard has no `format`, and its `by` is the step of the trend.\n")
	return page
}
