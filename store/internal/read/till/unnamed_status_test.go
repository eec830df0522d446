package till_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tally/tally/store/internal/read"
	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/readtest"
	"github.com/tally/tally/store/internal/tables"
)

func TestStatusesUnderAnUnknownHeader(t *testing.T) {
	const header = "kiosk,flavor,scoops,Flag"
	const doubtful = header + "|k,a,1,Completed|k,b,2,Cancelled"
	void := func(value string) columns.Options {
		return columns.Options{Sales: columns.SalesOptions{Void: []columns.Condition{{Column: "Flag", Value: value}}}}
	}
	repeated := func(row string, count int) string { return strings.TrimSuffix(strings.Repeat(row+"; ", count), "; ") }
	// withValues returns a file whose column has so many different values, of which one is Void.
	withValues := func(count int) string {
		text := header + "|k,a,1,Void"
		for i := 1; i < count; i++ {
			text += fmt.Sprintf("|k,a,1,note %d", i)
		}
		return text
	}
	readtest.CheckSales(t, []readtest.SalesCase{
		{Name: "paid and voided", Text: header + "|k,a,1,Paid|k,b,2,Voided", Rows: "a 1", Voided: 1},
		{Name: "in German", Text: header + "|k,a,1,Bezahlt|k,b,2,Storniert", Rows: "a 1", Voided: 1},
		{Name: "a refund", Text: header + "|k,a,3,Paid|k,a,2,Refund", Rows: "a 3; a -2"},
		{
			Name: "a void far down", Text: header + strings.Repeat("|k,a,1,Paid", 3000) + "|k,b,2,Voided",
			Rows: repeated("a 1", 3000), Voided: 1,
		},
		{
			Name: "under a third are no statuses", Text: header + "|k,a,1,Paid|k,b,2,Voided|k,c,3,Paid|k,d,4,Gift",
			Rows: "a 1; c 3; d 4", Voided: 1,
		},
		{
			Name: "a third are no statuses", Text: header + "|k,a,1,Paid|k,b,2,Voided|k,d,4,Gift",
			Rows: "a 1; b 2; d 4", Says: "if so, add --void Flag=Voided",
		},
		{Name: "nothing says paid", Text: doubtful, Rows: "a 1; b 2", Says: "if so, add --void Flag=Cancelled"},
		{Name: "only voids", Text: header + "|k,a,1,|k,b,2,Void", Rows: "a 1; b 2", Says: "--void Flag=Void"},
		{Name: "the first hint", Text: doubtful, Flags: void("Cancelled"), Rows: "a 1", Voided: 1},
		{Name: "the second hint", Text: doubtful, Flags: void("never"), Rows: "a 1; b 2"},
		{Name: "no void", Text: header + "|k,a,1,Paid|k,b,2,Pending", Rows: "a 1; b 2"},
		{Name: "beside a status", Text: header + ",Status|k,a,1,Paid,Paid|k,b,2,Failed,Paid", Rows: "a 1; b 2"},
		{Name: "few values", Text: withValues(12), Rows: repeated("a 1", 12), Says: "--void Flag=Void"},
		{Name: "remarks", Text: withValues(13), Rows: repeated("a 1", 13)},
	})
}

func TestVoidsWithoutIdentifiersStayAsFormat9ReadThem(t *testing.T) {
	const untimed = "kiosk,flavor,scoops,Flag\nk,a,1,Paid\nk,b,2,Voided\n"
	const timed = "kiosk,flavor,scoops,time,Flag\nk,a,1,9:00,Paid\nk,b,2,9:05,Voided\n"
	if !readtest.Read(t, tables.Sales, untimed, read.Options{}).Revisions.FindsStatuses {
		t.Error("the file does not say that format 9 read it otherwise")
	}
	unrevised := read.Options{Columns: columns.Options{Unrevised: true}}
	f := readtest.Read(t, tables.Sales, untimed, unrevised)
	if said := readtest.Said(f.Notes...); f.Voided != 0 || !strings.Contains(said, "--void Flag=Voided") {
		t.Errorf("without times, %d rows are void, and it said %q", f.Voided, said)
	}
	if f := readtest.Read(t, tables.Sales, timed, unrevised); f.Voided != 1 {
		t.Errorf("with times, %d rows are void", f.Voided)
	}
}
