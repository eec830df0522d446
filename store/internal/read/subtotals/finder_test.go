package subtotals_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/tally/tally/store/internal/read"
	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/readtest"
	"github.com/tally/tally/store/internal/tables"
)

const header = "kiosk,flavor,scoops\n"

func TestSubtotals(t *testing.T) {
	const plain, grouped = "kiosk,flavor,scoops|", "group,kiosk,flavor,scoops|"
	readtest.CheckSales(t, []readtest.SalesCase{
		{
			Name: "closing groups", Text: plain + "k,a,1|k,b,2|k,Ice Total,3|k,c,4|k,Tea Total,4|k,Grand total,7",
			Rows: "a 1; b 2; c 4", Says: "line 4: skipped 3 totals rows",
		},
		{
			Name: "heading groups, closed by the whole",
			Text: plain + "k,Ice Total,3|k,a,1|k,b,2|k,Tea Total,4|k,c,4|Total,,7", Rows: "a 1; b 2; c 4",
			Says: "skipped 3",
		},
		{
			Name: "no flavor", Text: plain + "k,,7|k,,3|k,a,1|k,b,2|k,,0|k,,4|k,c,4", Rows: "a 1; b 2; c 4",
			Says: "skipped 4",
		},
		{
			Name: "a subgroup before its group's own rows", Text: plain + "k,,8|k,,3|k,a,1|k,b,2|k,c,5",
			Rows: "a 1; b 2; c 5", Says: "skipped 2",
		},
		{
			Name: "the word first", Text: plain + "k,a,1|k,b,2|k,Total Ice,3|k,c,4|k,d,5|k,Total Tea,9|k,Total,12",
			Rows: "a 1; b 2; c 4; d 5", Says: "skipped 3",
		},
		{
			Name: "a label in a column that is not read", Rows: "a 1; a 2; b 4; b 5", Says: "skipped 2",
			Text: "kiosk,flavor,size,scoops|k,a,S,1|k,a,L,2|k,a,Total,3|k,b,S,4|k,b,L,5|k,b,Total,9",
		},
		{
			Name: "a summary", Text: plain + "k,a,1|k,b,2|k,Report summary (2 items),3",
			Rows: "a 1; b 2", Says: "skipped a",
		},
		{
			Name: "only the money", Text: plain + "k,a,1|k,b,2|k,Total for the day:,",
			Rows: "a 1; b 2", Says: "skipped a",
		},
		{
			Name: "other languages",
			Text: plain + "k,a,1|k,b,2|k,Zwischensumme,3|k,c,4|k,d,1|k,РАЗОМ,5|k,Total general,8",
			Rows: "a 1; b 2; c 4; d 1", Says: "skipped 3",
		},
		{
			Name: "a flavor that adds up by chance", Text: plain + "k,a,1|k,b,2|k,Total Eclipse,3|k,Ice Total,6",
			Rows: "a 1; b 2; Total Eclipse 3", Says: "line 5: skipped a totals row",
		},
		{
			Name: "a flavor that adds up once", Text: plain + "k,a,1|k,b,1|k,Fage Total,2|k,a,5|k,Fage Total,1",
			Rows: "a 1; b 1; Fage Total 2; a 5; Fage Total 1",
		},
		{
			Name: "a flavor above its sum", Text: plain + "k,a,5|k,Fage Total,2|k,a,1|k,b,1",
			Rows: "a 5; Fage Total 2; a 1; b 1",
		},
		{
			Name: "a sale with a time", Text: "kiosk,flavor,scoops,time|k,a,1,9:00|k,b,1,9:05|k,Fage Total,2,9:10",
			Rows: "a 1; b 1; Fage Total 2",
		},
		{Name: "a shop's name", Text: plain + "k,a,1|k,b,1|Total Wine,c,2", Rows: "a 1; b 1; Total Wine c 2"},
		{Name: "a blank flavor", Text: plain + "k,a,2|k,,2|k,b,1|k,c,4", Rows: "a 2; b 1; c 4", Bad: 1},
		{
			Name: "a total that is wrong", Text: grouped + "Ice,k,Ice Total,9|Ice,k,a,1|Ice,k,b,2",
			Rows: "Ice Total 9; a 1; b 2", Says: "--where 'flavor!=Ice Total'",
		},
		{
			Name: "a header on each page", Text: plain + "k,a,1|" + plain + "k,b,2|k,Ice Total,3|k,c,9",
			Rows: "a 1; b 2; c 9", Says: "skipped a totals row",
		},
		{
			Name: "fractions count towards it", Text: plain + "k,a,1.5|k,b,2.5|k,c,1|k,Ice Total,5",
			Rows: "a 1.5; b 2.5; c 1", Says: "skipped a totals row",
		},
		{
			Name: "a filtered row counts towards it", Text: plain + "k,Ice Total,6|k,a,1|k,b,2|k,c,3", Rows: "a 1; c 3",
			Says:  "skipped a totals row",
			Flags: readtest.Where(columns.Condition{Column: "flavor", Value: "b", Negated: true}),
		},
	})
}

// report makes up a sales report with groups inside groups.
type report struct {
	*rand.Rand
	// heads is set if a subtotal stands above its group. label is its first two cells, with # for the group's name.
	heads bool
	label string
	// sales holds the rows that must be read, and groups counts the groups.
	sales  []string
	groups int
}

// group returns the lines of a group that has at least so many members, and their sum.
func (r *report) group(depth, least int) (lines []string, sum int) {
	for range least + r.IntN(3) {
		if depth > 0 {
			inner, n := r.group(depth-1, least)
			lines = append(lines, inner...)
			sum += n
			least = 1
			continue
		}
		flavor := []string{"Mint", "Lime", "Plum", "Total Eclipse"}[r.IntN(4)]
		n := 1 + r.IntN(5)
		lines = append(lines, fmt.Sprintf("k,%s,%d\n", flavor, n))
		sum += n
		r.sales = append(r.sales, fmt.Sprintf("k %s %d", flavor, n))
	}
	r.groups++
	total := fmt.Sprintf("%s,%d\n", strings.ReplaceAll(r.label, "#", fmt.Sprint("G", r.groups)), sum)
	if r.heads {
		return append([]string{total}, lines...), sum
	}
	return append(lines, total), sum
}

func TestOnlyTheSalesOfAReportAreStored(t *testing.T) {
	for seed := range uint64(400) {
		r := &report{Rand: rand.New(rand.NewPCG(seed, 0))}
		r.heads = r.IntN(2) == 0
		r.label = []string{"k,# Total", "k,", "Subtotal,", "k,Итого по #"}[r.IntN(4)]
		rows, _ := r.group(r.IntN(4), 2)
		text := header + strings.Join(rows, "")
		f := readtest.Read(t, tables.Sales, text, read.Options{})
		got := readtest.Lines(t, f.Rows, 0)
		if !slices.Equal(got, r.sales) || f.BadCount > 0 || len(f.Notes) != 1 {
			t.Fatalf("seed %d: got %q, bad rows %v and warnings %v from\n%s", seed, got, f.Bad, f.Notes, text)
		}
	}
}

func TestAGrowingFileKeepsItsFirstRows(t *testing.T) {
	text := header
	var before []string
	const records = "k,a,1\nk,b,2\nk,Day Total,3\nk,a,3\nk,Day Total,3\n" +
		"k,Total Eclipse,2\nk,a,1\nk,b,1\nk,Day Total,4\n"
	for line := range strings.Lines(records) {
		text += line
		now := readtest.Lines(t, readtest.Read(t, tables.Sales, text, read.Options{}).Rows, 0)
		if len(now) < len(before) || !slices.Equal(now[:len(before)], before) {
			t.Fatalf("after %q the rows went from %q to %q", line, before, now)
		}
		before = now
	}
	if len(before) != 6 {
		t.Errorf("got %q, want the six sales", before)
	}
}
