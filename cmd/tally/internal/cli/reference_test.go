package cli

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/cobra/doc"
)

var update = flag.Bool("update", false, "rewrite the command reference and the man pages")

// TestReference generates docs/commands.md and docs/man from the commands.
func TestReference(t *testing.T) {
	root := newRoot(newApp(Env{}))
	commands := append([]*cobra.Command{root}, root.Commands()...)
	pages := map[string]string{"commands.md": commandReference(commands)}
	for _, cmd := range commands {
		name := strings.ReplaceAll(cmd.CommandPath(), " ", "-")
		pages["man/"+name+".1"] = manPage(t, cmd)
	}
	for name, want := range pages {
		path := filepath.Join("../../../../docs", name)
		if *update {
			if err := os.WriteFile(path, []byte(want), 0o666); err != nil {
				t.Fatal(err)
			}
		}
		if got, _ := os.ReadFile(path); string(got) != want {
			t.Errorf("docs/%s is stale: run go generate ./...", name)
		}
	}
}

func commandReference(commands []*cobra.Command) string {
	const width = 100
	page := "# Commands\n\n<!-- Generated from the commands by `go generate ./...` -->\n"
	for _, cmd := range commands {
		page += fmt.Sprintf("\n## %s\n\n```text\n%s\n\n%s\n\nExamples:\n%s\n\nFlags:\n%s```\n",
			cmd.CommandPath(), cmd.UseLine(), cmd.Long, cmd.Example, cmd.LocalFlags().FlagUsagesWrapped(width))
	}
	return page
}

// manPage has no date, so that it changes only with its command.
func manPage(t *testing.T, cmd *cobra.Command) string {
	t.Helper()
	// The page is made from Markdown, where only a code block keeps its columns.
	cmd.Long = strings.ReplaceAll(cmd.Long, "\n  ", "\n    ")
	var page strings.Builder
	header := &doc.GenManHeader{Source: "tally", Manual: "tally", Date: &time.Time{}}
	if err := doc.GenMan(cmd, header, &page); err != nil {
		t.Fatal(err)
	}
	return strings.Replace(page.String(), "Jan 0001", "", 1)
}
