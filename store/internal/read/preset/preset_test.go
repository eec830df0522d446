package preset_test

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/read"
	"github.com/tally/tally/store/internal/read/preset"
	"github.com/tally/tally/store/internal/read/readtest"
	"github.com/tally/tally/store/internal/tables"
)

var update = flag.Bool("update", false, "rewrite the list in docs/presets.md")

// sampleOf returns the text of the sample beside a preset, and of the rows expected from it.
func sampleOf(t *testing.T, id string) (sample, expected string) {
	t.Helper()
	paths, _ := filepath.Glob(filepath.Join("exports", id+".*"))
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		switch filepath.Ext(path) {
		case ".rows":
			expected = string(text)
		case ".csv", ".json":
			sample = string(text)
		}
	}
	if sample == "" {
		t.Fatalf("%s has no sample", id)
	}
	return sample, expected
}

func readWith(t *testing.T, table, text string, flags api.LoadOptions) (*read.File, error) {
	t.Helper()
	options, err := read.ParseOptions(flags, tables.Find(table), nil)
	if err != nil {
		t.Fatal(err)
	}
	return readtest.Try(t, tables.Find(table), text, options)
}

// flagsIn returns the flags that the lines of expected rows start with, such as "set: kiosk=Park".
func flagsIn(expected string) (flags api.LoadOptions, lines string) {
	for line := range strings.Lines(expected) {
		key, value, _ := strings.Cut(strings.TrimSpace(line), ": ")
		switch key {
		case "set":
			flags.Set = append(flags.Set, value)
		case "unit":
			flags.Unit = append(flags.Unit, value)
		case "timezone":
			flags.Timezone = value
		default:
			return flags, lines
		}
		lines += line
	}
	return flags, lines
}

// shown returns a file as a .rows file has it: the columns, the rows, what was passed over, and the warnings.
func shown(t *testing.T, f *read.File) string {
	t.Helper()
	var names []string
	for _, field := range f.Fields {
		names = append(names, field.Column)
	}
	text := strings.Join(names, ",") + "\n"
	for position := range f.Count {
		_, cells, err := f.Show(position)
		if err != nil {
			t.Fatal(err)
		}
		text += strings.Join(cells, ",") + "\n"
	}
	if f.Voided > 0 {
		text += fmt.Sprintf("void: %d\n", f.Voided)
	}
	if f.NoSales > 0 {
		text += fmt.Sprintf("no sale: %d\n", f.NoSales)
	}
	for _, warning := range slices.Concat(f.Bad, f.Notes, f.Warnings) {
		text += "warning: " + warning.Error() + "\n"
	}
	return text
}

func TestEachSampleGivesItsRows(t *testing.T) {
	for _, p := range preset.All() {
		t.Run(p.ID, func(t *testing.T) {
			sample, expected := sampleOf(t, p.ID)
			flags, flagLines := flagsIn(expected)
			for _, name := range []string{"", p.ID, p.Name} {
				flags.Preset = name
				f, err := readWith(t, p.Table, sample, flags)
				if err != nil {
					t.Fatal(err)
				}
				if f.Preset != p.Name {
					t.Errorf("with --preset %q it was read as %q", name, f.Preset)
				}
				if diff := cmp.Diff(expected, flagLines+shown(t, f)); diff != "" {
					t.Fatalf("with --preset %q (-want +got):\n%s", name, diff)
				}
			}
		})
	}
}

// A header that is misspelt in a preset would only be missed, and so must be in its sample or be listed here.
func TestEachKeyNamesAColumnOfTheSample(t *testing.T) {
	notInSample := map[string]int{"iiko-dishes": 3}
	for _, p := range preset.All() {
		sample, _ := sampleOf(t, p.ID)
		if strings.HasPrefix(sample, "[") {
			continue
		}
		var best *preset.Match
		for line := range strings.Lines(sample) {
			if match := preset.Choose([]*preset.Preset{p}, cellsOf(line)); match.Beats(best) {
				best = match
			}
		}
		flags := best.Flags()
		kept := len(slices.Concat(flags.Map, flags.Fill, flags.Void, flags.NoSale))
		if lost := len(slices.Concat(p.Map, p.Fill, p.Void, p.NoSale)) - kept; lost != notInSample[p.ID] {
			t.Errorf("%s: %d keys name no column of its sample", p.ID, lost)
		}
	}
}

func cellsOf(line string) [][]byte {
	if strings.Contains(line, ";") {
		return bytes.Split([]byte(line), []byte(";"))
	}
	return bytes.Split([]byte(line), []byte(","))
}

const (
	page      = "../../../../docs/presets.md"
	listStart = "<!-- Generated from the presets by `go generate ./...` -->\n"
	listEnd   = "\n## Adding"
)

// TestListIsCurrent generates the list in docs/presets.md.
func TestListIsCurrent(t *testing.T) {
	list := "\n| `--preset` | Export | Table | What tally knows |\n|---|---|---|---|\n"
	for _, table := range tables.All {
		for _, p := range preset.For(table.Name) {
			list += fmt.Sprintf("| `%s` | %s | %s | %s |\n", p.ID, p.Name, p.Table, p.About)
		}
	}
	text, err := os.ReadFile(page)
	if err != nil {
		t.Fatal(err)
	}
	before, rest, _ := strings.Cut(string(text), listStart)
	_, after, _ := strings.Cut(rest, listEnd)
	want := before + listStart + list + listEnd + after
	if *update {
		if err := os.WriteFile(page, []byte(want), 0o666); err != nil {
			t.Fatal(err)
		}
	} else if string(text) != want {
		t.Error("docs/presets.md is stale: run go generate ./...")
	}
}
