package read_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/checked"
	"github.com/tally/tally/store/internal/read"
	"github.com/tally/tally/store/internal/read/readtest"
	"github.com/tally/tally/store/internal/tables"
)

// withLines returns each of some rows after its line, without the fields that it lacks.
func withLines(t *testing.T, rows *checked.Rows) string {
	if rows == nil {
		return ""
	}
	var all []string
	for position := range rows.Count {
		line, texts, err := rows.Show(position)
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, fmt.Sprintf("%d: %s", line, strings.Join(strings.Fields(strings.Join(texts, " ")), " ")))
	}
	return strings.Join(all, "; ")
}

func TestVoidRows(t *testing.T) {
	const (
		plain = "kiosk,flavor,qty,Status|"
		dated = "kiosk,flavor,qty,Status,Date|"
	)
	for _, c := range []struct {
		name string
		// text has | for each line end.
		text        string
		flags       api.LoadOptions
		rows, voids string
	}{
		{name: "none", text: plain + "k,a,1,Paid|", rows: "2: k a 1"},
		{
			name: "each status", text: plain + "k,a,1,Void|k,b,2,Paid|k,c,3,Failed|k,d,4,Cancelled|k,e,5,Refunded|",
			rows: "3: k b 2", voids: "2: k a 1; 4: k c 3; 5: k d 4; 6: k e 5",
		},
		{
			name: "a refunded sale that has its refund", text: plain + "k,a,1,Refunded|k,a,1,Refund|k,b,2,Void|",
			rows: "2: k a 1; 3: k a -1", voids: "4: k b 2",
		},
		{
			name: "a cancelled refund", text: "kiosk,flavor,qty,Type,Status,Total|k,a,2,Refund,Cancelled,5|",
			voids: "2: k a -2 -500",
		},
		{
			name: "filtered out", text: plain + "k,a,1,Void|j,b,2,Void|k,c,3,|",
			flags: api.LoadOptions{Where: []string{"kiosk=k"}}, rows: "4: k c 3", voids: "2: k a 1",
		},
		{
			name: "set and split", text: "flavor,qty,Status,Total|a+b,1,Void,3.01|",
			flags: api.LoadOptions{Set: []string{"kiosk=k"}, Split: "+"}, voids: "2: k a 1 151; 2: k b 1 150",
		},
		{
			name: "across", text: "kiosk,a,b,Status|k,1,2,Void|k,3,,|", flags: api.LoadOptions{Across: "a..b"},
			rows: "3: k a 3", voids: "2: k a 1; 2: k b 2",
		},
		{
			name: "bad ones", text: dated + "k,a,x,Void,|k,,1,Void,|k,b,1,Void,soon|k,c,1,Void,|k,d,1,,|",
			rows: "6: k d 1", voids: "5: k c 1",
		},
		{
			name: "unreadable money", text: "kiosk,flavor,qty,Status,Total|k,a,1,,2|k,b,1,Void,free|",
			rows: "2: k a 1 200", voids: "3: k b 1",
		},
		{
			name: "a later row orders its date", text: dated + "k,a,1,Void,01/02/2026|k,b,1,,01/25/2026|",
			rows: "3: k b 1 2026-01-25", voids: "2: k a 1 2026-01-02",
		},
		{
			name: "its date is in the other order", text: dated + "k,a,1,Void,25/01/2026|k,b,1,,01/25/2026|",
			rows: "3: k b 1 2026-01-25",
		},
		{
			name: "another void orders its date", text: dated + "k,a,1,Void,01/02/2026|k,b,1,Void,01/25/2026|",
			voids: "2: k a 1 2026-01-02; 3: k b 1 2026-01-25",
		},
		{
			name: "nothing orders its date", text: dated + "k,a,1,Void,01/02/2026|k,b,1,,01/01/2026|",
			rows: "3: k b 1 2026-01-01",
		},
		{name: "cut off", text: dated + "k,a,1,,2026-01-01|k,b,1,Void", rows: "2: k a 1 2026-01-01"},
		{name: "whole, with no line end", text: plain + "k,a,1,|k,b,1,Void", rows: "2: k a 1", voids: "3: k b 1"},
	} {
		t.Run(c.name, func(t *testing.T) {
			options, err := read.ParseOptions(c.flags, tables.Sales, nil)
			if err != nil {
				t.Fatal(err)
			}
			options.MayGrow = true
			f := readtest.Read(t, tables.Sales, strings.ReplaceAll(c.text, "|", "\n"), options)
			if got := withLines(t, f.Rows); got != c.rows {
				t.Errorf("got the rows %q, want %q", got, c.rows)
			}
			if got := withLines(t, f.Voids); got != c.voids {
				t.Errorf("got the voids %q, want %q", got, c.voids)
			}
			if said := readtest.Said(slices.Concat(f.Bad, f.Notes, f.Warnings)...); said != "" {
				t.Errorf("said %q", said)
			}
		})
	}
}
