package overlap_test

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/zeebo/xxh3"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/dataset"
	"github.com/tally/tally/store/internal/overlap"
	"github.com/tally/tally/store/internal/stage"
)

// export is a file of sales. Each word of rows is a day of March and a letter
// for the flavor, then perhaps # and a receipt number.
type export struct{ path, name, where, rows string }

func (e export) stage(t *testing.T) *overlap.File {
	text := "date,kiosk,flavor,scoops,receipt\n"
	for word := range strings.FieldsSeq(e.rows) {
		_, receipt, _ := strings.Cut(word, "#")
		text += fmt.Sprintf("2026-03-0%c,Park,%c,1,%s\n", word[0], word[1], receipt)
	}
	spool := new(stage.Spool)
	t.Cleanup(func() { spool.Close() })
	staged, err := stage.Read(spool, io.NewSectionReader(strings.NewReader(text), 0, int64(len(text))), dataset.Find("sales"), stage.Options{})
	if err != nil {
		t.Fatal(err)
	}
	file, err := overlap.NewFile(staged, overlap.Print{Path: e.path, Name: e.name, Scope: overlap.Scope{Where: e.where}, Bytes: xxh3.HashString(text)}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return file
}

// oneLoad is a ledger in which load 1 added all of a file. The ids of its rows are their positions.
type oneLoad struct {
	file       *overlap.File
	stillThere bool
}

func (l oneLoad) Chunks(_ int64, _ cell.Span, use func(overlap.Chunk) bool) error {
	hashes, err := io.ReadAll(l.file.Hashes(false))
	use(overlap.Chunk{Load: 1, Hashes: hashes})
	return err
}

func (l oneLoad) Records(loads []int64, span cell.Span, use func(stage.Record) bool) error {
	more := slices.Contains(loads, 1)
	return l.file.Staged.Records(0, span, func(r stage.Record) {
		r.Load = 1
		more = more && use(r)
	})
}

func (l oneLoad) StillThere(*overlap.Print) bool { return l.stillThere }

// outcome is a plan in short: the rows that it adds and takes back, and its refusal or warning.
type outcome struct {
	adds, takesBack string
	finding         overlap.Finding
}

func decide(t *testing.T, first, second export, mode overlap.Mode) (o outcome) {
	earlier := first.stage(t)
	earlier.Load, earlier.Series, earlier.Family = 1, 1, 1
	ledger := oneLoad{earlier, first.path != second.path}
	plan, err := overlap.Decide(overlap.Facts{File: second.stage(t), Earlier: []*overlap.Print{&earlier.Print}, Ledger: ledger, FirstOfCommand: 2}, mode)
	if err != nil {
		t.Fatal(err)
	}
	if plan.Refusal != nil {
		return outcome{finding: plan.Refusal.Finding}
	}
	var added, taken []string
	for i, word := range strings.Fields(second.rows) {
		if !plan.LeavesOut(int64(i)) {
			added = append(added, word)
		}
	}
	for _, id := range plan.TakeBack {
		taken = append(taken, strings.Fields(first.rows)[id])
	}
	for _, note := range plan.Warnings {
		o.finding = note.Finding
	}
	o.adds, o.takesBack = strings.Join(added, " "), strings.Join(taken, " ")
	return o
}

func TestDecide(t *testing.T) {
	const (
		plain, merge, refresh = overlap.Recognise, overlap.Merge, overlap.Refresh

		week = "1a#1 1b#2 2c#3 2d#4 3e#5"
	)
	a := func(rows string) export { return export{path: "a.csv", rows: rows} }
	b := func(rows string) export { return export{path: "b.csv", rows: rows} }
	named := func(name, rows string) export { return export{path: name + ".csv", name: name, rows: rows} }
	for _, c := range []struct {
		name          string
		first, second export
		mode          overlap.Mode
		want          outcome
	}{
		{"the same", a(week), b(week), plain, outcome{}},
		{"grown", a(week), a(week + " 3f#6"), plain, outcome{adds: "3f#6"}},
		{"an older copy", a(week), b("1a#1 1b#2"), plain, outcome{}},
		{"sorted anew", a(week), b("3e#5 2d#4 2c#3 1b#2 1a#1"), plain, outcome{}},
		{"other days", a(week), a("4a#6"), plain, outcome{adds: "4a#6"}},
		{"one receipt shared", a(week), b("3e#5 4a#6"), plain, outcome{finding: overlap.Repeats}},
		{"a receipt shared under another name", named("x", week), named("y", "3e#5 4a#6"), plain, outcome{finding: overlap.Repeats}},
		{"another till", a(week), b("1a#11 1b#12 2c#13"), plain, outcome{adds: "1a#11 1b#12 2c#13"}},
		{"a filter edited", a(week), export{path: "a.csv", where: "x", rows: "1a#1 2c#3 3e#5"}, plain, outcome{finding: overlap.Repeats}},
		{"another filter that picks other records", a("1a"), export{path: "a.csv", where: "x", rows: "1a#7"}, plain, outcome{adds: "1a#7"}},
		{"side by side, beginning alike", a("1a"), b("1a 1b"), plain, outcome{adds: "1a 1b", finding: overlap.MayRepeat}},
		{"side by side, and equal", a("1a"), b("1a"), plain, outcome{finding: overlap.MayBeNew}},
		{"equal, but named apart", named("x", "1a 1b"), named("y", "1a 1b"), plain, outcome{adds: "1a 1b"}},

		{"merge of a later window", a(week), a("2c#3 2d#4 3e#5 4f#6"), merge, outcome{adds: "4f#6"}},
		{"merge of a correction", a(week), a("2c#3 2x#4 3e#5"), merge, outcome{finding: overlap.ChangedCopies}},
		{"merge of a void", a(week), a("1a#1 1b#2 2c#3 3e#5"), merge, outcome{finding: overlap.Lacks}},
		{
			"merge of a till that counts receipts alike", a("1a#1 1b#2 1c#3 1d#4 1e#5 1f#6 1g#7 1h#8"), b("1z#1 1y#2 1c#3 1x#4 1w#5 1v#6 1u#7 1t#8"),
			merge, outcome{adds: "1z#1 1y#2 1c#3 1x#4 1w#5 1v#6 1u#7 1t#8"},
		},

		{"refresh of the same", a(week), b(week), refresh, outcome{}},
		{"refresh of a correction", a(week), b("2c#3 2x#4 3e#5 4f#6"), refresh, outcome{adds: "2x#4 4f#6", takesBack: "2d#4"}},
		{"refresh of the first of two equal rows", a("1a 2a 2b 2a"), a("1a 2x 2b 2a"), refresh, outcome{adds: "2x", takesBack: "2a"}},
		{"refresh from mid-day", a(week), a("1b#2 2c#3 2d#4 3e#5 4f#6"), refresh, outcome{adds: "4f#6"}},
		{"refresh of a single day", a("1a#1 1b#2 1c#3"), a("1b#2 1c#3"), refresh, outcome{takesBack: "1a#1"}},
		{"refresh through a new filter", a(week), export{path: "a.csv", where: "x", rows: "1b#2 2c#3 2d#4 3e#5"}, refresh, outcome{takesBack: "1a#1"}},
		{"refresh of an older export", a(week), b("1a#1 1x#2 2c#3"), refresh, outcome{finding: overlap.Outdated}},
		{"refresh of earlier days", a("2d#4 3e#5"), a("1a#1 2c#3 2d#4"), refresh, outcome{adds: "1a#1 2c#3"}},
		{"refresh that takes back most", a(week), a("1a#1 3e#5"), refresh, outcome{takesBack: "1b#2 2c#3 2d#4", finding: overlap.TakesBackMost}},
		{"refresh of another source", named("x", "1a 2b"), named("y", "1a 2c"), refresh, outcome{adds: "1a 2c"}},
	} {
		if got := decide(t, c.first, c.second, c.mode); got != c.want {
			t.Errorf("%s: got %+v, want %+v", c.name, got, c.want)
		}
	}
}
