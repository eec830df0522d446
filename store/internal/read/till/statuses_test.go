package till_test

import (
	"strings"
	"testing"

	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/readtest"
)

func TestVoidsAndRefunds(t *testing.T) {
	const header = "kiosk,flavor,scoops,"
	refunds := columns.Options{Refunds: []columns.Condition{{Column: "Kind", Value: "refund"}}}
	readtest.CheckSales(t, []readtest.SalesCase{
		{Name: "a flag", Text: header + "Void?|k,a,1,false|k,b,2,TRUE|k,c,x,1", Rows: "a 1", Voided: 2},
		{Name: "a status", Text: header + "Statut|k,a,1,Payé|k,b,2,Annulé", Rows: "a 1", Voided: 1},
		{Name: "a long status", Text: header + "Status|k,a,1,Void" + strings.Repeat("!", 56), Voided: 1},
		{Name: "a remark", Text: header + "Status|k,a,1,Void" + strings.Repeat("!", 57), Rows: "a 1"},
		{
			Name: "a failed payment", Text: header + "Order Status|k,a,1,Completed|k,b,2,Failed|k,c,2,Declined",
			Rows: "a 1", Voided: 2,
		},
		{
			Name: "an order's status", Text: header + "Financial Status,Order|k,a,1,voided,1|k,b,2,,1|k,c,3,,2",
			Flags: columns.Options{Fill: []string{"Financial Status"}, Sales: columns.SalesOptions{Order: "Order"}},
			Rows:  "c 3", Voided: 2,
		},
		{
			Name: "a status in a phrase", Rows: "c 3; d 4", Voided: 2,
			Text: header + "Status|k,a,1,Order cancelled by buyer|k,b,2,Venta cancelada|k,c,3,Not cancelled|k,d,4,Sale",
		},
		{Name: "a count of voids", Text: header + "Voided|k,a,9,1|k,b,8,2", Rows: "a 9; b 8"},
		{
			Name: "a count or a flag", Text: header + "Voided|k,a,9,1|k,b,8,0", Rows: "a 9; b 8",
			Says: "--where 'Voided!=1'",
		},
		{Name: "a sale and its reversal", Text: header + "Storno|k,a,1,|k,a,-1,ja", Rows: "a 1; a -1"},
		{Name: "both marked", Text: header + "Storno|k,a,1,ja|k,a,-1,ja", Voided: 2},
		{Name: "a void refund", Text: header + "Kind,Status|k,a,-1,Refund,Cancelled", Voided: 1},
		{
			Name: "voids asked for", Text: header + "Void?|k,a,1,no|k,b,2,yes",
			Flags: readtest.Where(columns.Condition{Column: "Void?", Value: "yes"}), Rows: "b 2",
		},
		{Name: "a positive refund", Text: header + "Kind|k,a,1,Sale|k,a,2,Refund", Rows: "a 1; a -2"},
		{Name: "a negative refund", Text: header + "Kind|k,a,-2,Refund", Rows: "a -2"},
		{
			Name: "the flag", Text: header + "Kind|k,a,1,Sale|k,a,2,Refund|k,a,-3,Refund", Flags: refunds,
			Rows: "a 1; a -2; a -3",
		},
	})
}
