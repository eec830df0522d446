package cli

import (
	"bytes"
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
	root := newRoot(&app{})
	files := map[string]*bytes.Buffer{"commands.md": bytes.NewBufferString(
		"# Commands\n\n<!-- Generated from the commands by `go generate ./...` -->\n")}
	for _, cmd := range append([]*cobra.Command{root}, root.Commands()...) {
		fmt.Fprintf(files["commands.md"], "\n## %s\n\n```text\n%s\n\n%s\n\nExamples:\n%s\n\nFlags:\n%s```\n",
			cmd.CommandPath(), cmd.UseLine(), cmd.Long, cmd.Example, cmd.LocalFlags().FlagUsagesWrapped(100))
	}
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
