package read_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/tally/tally/store/internal/read/input"
	"github.com/tally/tally/store/problem"

	"github.com/tally/tally/store/internal/read"
	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/tables"
)

// tillCase is a sales file, with | for its line ends, and what reading it gives.
type tillCase struct {
	name, text string
	flags      columns.Options
	// rows leaves out the kiosk k. said is part of the only warning, if there is to be one.
	rows, said  string
	bad, voided int64
}

func (c tillCase) run(t *testing.T) {
	f := readText(t, tables.Sales, strings.ReplaceAll(c.text, "|", "\n")+"\n", read.Options{Columns: c.flags})
	rows := strings.ReplaceAll("; "+strings.Join(lines(t, f.Rows, 0), "; "), "; k ", "; ")[2:]
	if rows != c.rows || f.BadCount != c.bad || f.Voided != c.voided {
		t.Errorf("got %q, %d bad and %d void; want %q, %d and %d", rows, f.BadCount, f.Voided, c.rows, c.bad, c.voided)
	}
	warnings := slices.Concat(f.Notes, f.Warnings)
	if !strings.Contains(said(warnings...), c.said) || len(warnings) > min(len(c.said), 1) {
		t.Errorf("warned %q, want %q", said(warnings...), c.said)
	}
}

func where(conditions ...columns.Condition) columns.Options {
	return columns.Options{Where: conditions}
}

func TestTotals(t *testing.T) {
	const plain, grouped = "kiosk,flavor,scoops|", "group,kiosk,flavor,scoops|"
	for _, c := range []tillCase{
		{name: "closing groups", text: plain + "k,a,1|k,b,2|k,Ice Total,3|k,c,4|k,Tea Total,4|k,Grand total,7", rows: "a 1; b 2; c 4", said: "line 4: skipped 3 totals rows"},
		{name: "heading groups, closed by the whole", text: plain + "k,Ice Total,3|k,a,1|k,b,2|k,Tea Total,4|k,c,4|Total,,7", rows: "a 1; b 2; c 4", said: "skipped 3"},
		{name: "no flavor", text: plain + "k,,7|k,,3|k,a,1|k,b,2|k,,0|k,,4|k,c,4", rows: "a 1; b 2; c 4", said: "skipped 4"},
		{name: "a subgroup before its group's own rows", text: plain + "k,,8|k,,3|k,a,1|k,b,2|k,c,5", rows: "a 1; b 2; c 5", said: "skipped 2"},
		{name: "the word first", text: plain + "k,a,1|k,b,2|k,Total Ice,3|k,c,4|k,d,5|k,Total Tea,9|k,Total,12", rows: "a 1; b 2; c 4; d 5", said: "skipped 3"},
		{name: "other languages", text: plain + "k,a,1|k,b,2|k,Zwischensumme,3|k,c,4|k,d,1|k,РАЗОМ,5|k,Total general,8", rows: "a 1; b 2; c 4; d 1", said: "skipped 3"},
		{name: "a flavor that adds up by chance", text: plain + "k,a,1|k,b,2|k,Total Eclipse,3|k,Ice Total,6", rows: "a 1; b 2; Total Eclipse 3", said: "line 5: skipped a totals row"},
		{name: "a flavor that adds up once", text: plain + "k,a,1|k,b,1|k,Fage Total,2|k,a,5|k,Fage Total,1", rows: "a 1; b 1; Fage Total 2; a 5; Fage Total 1"},
		{name: "a flavor above its sum", text: plain + "k,a,5|k,Fage Total,2|k,a,1|k,b,1", rows: "a 5; Fage Total 2; a 1; b 1"},
		{name: "a sale with a time", text: "kiosk,flavor,scoops,time|k,a,1,9:00|k,b,1,9:05|k,Fage Total,2,9:10", rows: "a 1; b 1; Fage Total 2"},
		{name: "a shop's name", text: plain + "k,a,1|k,b,1|Total Wine,c,2", rows: "a 1; b 1; Total Wine c 2"},
		{name: "a blank flavor", text: plain + "k,a,2|k,,2|k,b,1|k,c,4", rows: "a 2; b 1; c 4", bad: 1},
		{name: "a total that is wrong", text: grouped + "Ice,k,Ice Total,9|Ice,k,a,1|Ice,k,b,2", rows: "Ice Total 9; a 1; b 2", said: "--where 'flavor!=Ice Total'"},
		{name: "a header on each page", text: plain + "k,a,1|" + plain + "k,b,2|k,Ice Total,3|k,c,9", rows: "a 1; b 2; c 9", said: "skipped a totals row"},
		{name: "fractions count towards it", text: plain + "k,a,1.5|k,b,2.5|k,c,1|k,Ice Total,5", rows: "c 1", bad: 2, said: "skipped a totals row"},
		{
			name: "a filtered row counts towards it", text: plain + "k,Ice Total,6|k,a,1|k,b,2|k,c,3", rows: "a 1; c 3", said: "skipped a totals row",
			flags: where(columns.Condition{Column: "flavor", Value: "b", Negated: true}),
		},
	} {
		t.Run(c.name, c.run)
	}
}

func TestVoidsAndRefunds(t *testing.T) {
	const header = "kiosk,flavor,scoops,"
	refunds := columns.Options{Refunds: []columns.Condition{{Column: "Kind", Value: "refund"}}}
	for _, c := range []tillCase{
		{name: "a flag", text: header + "Void?|k,a,1,false|k,b,2,TRUE|k,c,x,1", rows: "a 1", voided: 2},
		{name: "a status", text: header + "Statut|k,a,1,Payé|k,b,2,Annulé", rows: "a 1", voided: 1},
		{name: "a failed payment", text: header + "Order Status|k,a,1,Completed|k,b,2,Failed|k,c,2,Declined", rows: "a 1", voided: 2},
		{name: "an order's status", text: header + "Financial Status|k,a,1,voided|k,b,2,|k,c,3,paid|k,d,4,", rows: "c 3; d 4", voided: 2},
		{name: "a count of voids", text: header + "Voided|k,a,9,1|k,b,8,2", rows: "a 9; b 8"},
		{name: "a count or a flag", text: header + "Voided|k,a,9,1|k,b,8,0", rows: "a 9; b 8", said: "--where 'Voided!=1'"},
		{name: "a sale and its reversal", text: header + "Storno|k,a,1,|k,a,-1,ja", rows: "a 1; a -1"},
		{name: "both marked", text: header + "Storno|k,a,1,ja|k,a,-1,ja", voided: 2},
		{name: "a void refund", text: header + "Kind,Status|k,a,-1,Refund,Cancelled", voided: 1},
		{name: "voids asked for", text: header + "Void?|k,a,1,no|k,b,2,yes", flags: where(columns.Condition{Column: "Void?", Value: "yes"}), rows: "b 2"},
		{name: "a positive refund", text: header + "Kind|k,a,1,Sale|k,a,2,Refund", rows: "a 1; a -2"},
		{name: "a negative refund", text: header + "Kind|k,a,-2,Refund", rows: "a -2"},
		{name: "the flag", text: header + "Kind|k,a,1,Sale|k,a,2,Refund|k,a,-3,Refund", flags: refunds, rows: "a 1; a -2; a -3"},
	} {
		t.Run(c.name, c.run)
	}
}

func TestFillAndFilters(t *testing.T) {
	const plain, orders = "kiosk,flavor,scoops|", "order,kiosk,flavor,scoops|"
	fill := columns.Options{Fill: []string{"kiosk"}}
	holds := columns.Condition{Column: "flavor", Value: "MINT", Holds: true}
	lacks := columns.Condition{Column: "flavor", Value: "choc", Holds: true, Negated: true}
	for _, c := range []tillCase{
		{name: "an order's lines", text: orders + "1,P,a,1|1,,b,2|2,Q,c,3", flags: fill, rows: "P a 1; P b 2; Q c 3"},
		{name: "into the next order", text: orders + "1,P,a,1|1,,b,2|2,,c,3", flags: fill, rows: "P a 1; P b 2; P c 3", said: "line 4: --fill took"},
		{name: "past an order's total", text: orders + "1,P,a,1|1,,b,2|,,Total,3", flags: fill, rows: "P a 1; P b 2", said: "skipped a totals row"},
		{name: "under a heading", text: plain + "P|,a,1|Q,,|,b,2", flags: fill, rows: "P a 1; Q b 2"},
		{name: "nothing above", text: plain + ",a,1|P,b,2", flags: fill, rows: "P b 2", bad: 1},
		{
			name: "before the filter", text: plain + "P,a,1|Q,b,2|,c,3", rows: "Q b 2; Q c 3",
			flags: columns.Options{Fill: fill.Fill, Where: []columns.Condition{{Column: "kiosk", Value: "q"}}},
		},
		{name: "parts", text: plain + "k,Peppermint,1|k,Mint choc,2|k,Lime,3", flags: where(holds, lacks), rows: "Peppermint 1"},
		{name: "no row kept", text: plain + "k,Lime,3", flags: where(holds), said: "kept none"},
		{name: "an empty report", text: plain + "Total,,0", flags: where(holds), said: "a totals row"},
		{name: "nearly whole", text: plain + "k,a,2.9999999999999996|k,b,-70.999999|k,c,1.00001|k,d,1.00002", rows: "a 3; b -71; c 1", bad: 1},
	} {
		t.Run(c.name, c.run)
	}
}

func TestHintsForBadRows(t *testing.T) {
	good := strings.Repeat("k,a,1,\n", 20)
	for _, c := range []struct {
		rows, first string
		offersSkip  bool
	}{
		{good + "k,a,ten,\n", "mend them", true},
		{good + ",a,1,\n", "--fill kiosk", true},
		{"k,a,1,\n,b,1,\n", "--fill kiosk", false},
		{",a,1,\n,b,1,\n", "--set kiosk=NAME", false},
		{strings.Repeat("k,a,,\n", 3), "--map", false},
		{good + "k,a,0.5,\n", "--where", false},
		{good + strings.Repeat("k,a,1,soon\n", 9), "--map date=", false},
	} {
		hint := strings.Join(input.Error{Remedies: readText(t, tables.Sales, dated+c.rows, read.Options{}).BadRemedies}.Hints(problem.CommandLine), "\n")
		if first, _, _ := strings.Cut(hint, "\n"); !strings.Contains(first, c.first) || strings.Contains(hint, "--skip-bad") != c.offersSkip {
			t.Errorf("got %q, want %q first, and --skip-bad to be %v", hint, c.first, c.offersSkip)
		}
	}
}

// report makes up a sales report with groups inside groups.
type report struct {
	*rand.Rand
	heads bool
	label string
	sales []string
	names int
}

func (r *report) group(depth, least int) (lines []string, sum int) {
	for range least + r.IntN(3) {
		if depth > 0 {
			inner, n := r.group(depth-1, least)
			lines, sum, least = append(lines, inner...), sum+n, 1
			continue
		}
		flavor, n := []string{"Mint", "Lime", "Plum", "Total Eclipse"}[r.IntN(4)], 1+r.IntN(5)
		lines, sum = append(lines, fmt.Sprintf("k,%s,%d\n", flavor, n)), sum+n
		r.sales = append(r.sales, fmt.Sprintf("k %s %d", flavor, n))
	}
	r.names++
	total := fmt.Sprintf("%s,%d\n", strings.ReplaceAll(r.label, "#", fmt.Sprint("G", r.names)), sum)
	if r.heads {
		return append([]string{total}, lines...), sum
	}
	return append(lines, total), sum
}

func TestOnlyTheSalesOfAReportAreStored(t *testing.T) {
	for seed := range uint64(400) {
		r := &report{Rand: rand.New(rand.NewPCG(seed, 0))}
		r.heads, r.label = r.IntN(2) == 0, []string{"k,# Total", "k,", "Subtotal,", "k,Итого по #"}[r.IntN(4)]
		rows, _ := r.group(r.IntN(4), 2)
		text := sales + strings.Join(rows, "")
		f := readText(t, tables.Sales, text, read.Options{})
		if got := lines(t, f.Rows, 0); !slices.Equal(got, r.sales) || f.BadCount > 0 || len(f.Notes) != 1 {
			t.Fatalf("seed %d: got %q, bad rows %v and warnings %v from\n%s", seed, got, f.Bad, f.Notes, text)
		}
	}
}

func TestTooManyTotalsAreRefused(t *testing.T) {
	_, err := tryRead(t, tables.Sales, sales+strings.Repeat("k,a,1\nk,b,2\nk,,3\n", 50_001), read.Options{})
	if !strings.Contains(fmt.Sprint(err), "limit of 50,000 totals") {
		t.Errorf("got %v", err)
	}
}

func TestAGrowingFileKeepsItsFirstRows(t *testing.T) {
	text, before := sales, []string(nil)
	for line := range strings.Lines("k,a,1\nk,b,2\nk,Day Total,3\nk,a,3\nk,Day Total,3\nk,Total Eclipse,2\nk,a,1\nk,b,1\nk,Day Total,4\n") {
		text += line
		now := lines(t, readText(t, tables.Sales, text, read.Options{}).Rows, 0)
		if len(now) < len(before) || !slices.Equal(now[:len(before)], before) {
			t.Fatalf("after %q the rows went from %q to %q", line, before, now)
		}
		before = now
	}
	if len(before) != 6 {
		t.Errorf("got %q, want the six sales", before)
	}
}
