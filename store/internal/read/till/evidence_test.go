package till_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/evidence"
	"github.com/tally/tally/store/internal/read"
	"github.com/tally/tally/store/internal/read/readtest"
	"github.com/tally/tally/store/internal/tables"
)

func readSales(t *testing.T, text string, options read.Options) *read.File {
	t.Helper()
	return readtest.Read(t, tables.Sales, strings.ReplaceAll(text, "|", "\n")+"\n", options)
}

func TestWhatProvesThePrice(t *testing.T) {
	const header = "kiosk,flavor,qty,Price,Status|"
	pastTheSample := strings.Repeat("k,z,1,9,|", 100)
	for _, c := range []struct {
		name, rows string
		remembered evidence.Meaning
		want       string
	}{
		{name: "one pair in proportion", rows: "k,a,1,2.50,|k,a,3,7.50,", want: "row proof"},
		{name: "one equal pair", rows: "k,a,1,2.50,|k,a,3,2.5,", want: "item guess"},
		{name: "two equal pairs", rows: "k,a,1,2.50,|k,a,3,2.5,|k,b,1,3,|k,b,2,3,", want: "item proof"},
		{name: "three quantities at one price", rows: "k,a,1,2,|k,a,2,2,|k,a,3,2,", want: "item proof"},
		{
			name: "one odd sale among many", rows: "k,a,1,2,|k,a,1,2,|k,a,1,2,|k,a,2,2,",
			remembered: evidence.PerRow, want: "row memory",
		},
		{name: "two spellings", rows: "k,a,2,5,|k,A,3,7.50,", want: "row proof"},
		{name: "past the first records", rows: pastTheSample + "k,a,1,2,|k,a,2,4,", want: "row proof"},
		{name: "not with the first of its item", rows: "k,a,1,1.90,|k,a,2,4,|k,a,3,6,", want: "row proof"},
		{name: "two items", rows: "k,a,1,2,|k,b,2,4,", want: "item guess"},
		{name: "only a discount", rows: "k,a,1,2,|k,a,2,3.90,", want: "item guess"},
		{name: "a gift", rows: "k,a,1,0,|k,a,2,0,|k,b,1,2,|k,b,2,4,", want: "row proof"},
		{name: "a void", rows: "k,a,1,2,|k,a,2,4,Void", want: "item guess"},
		{name: "a refund", rows: "k,a,1,2,|k,a,2,4,Refund", want: "item guess"},
		{name: "an equal pair against it", rows: "k,a,1,2,|k,a,2,4,|k,b,1,3,|k,b,2,3,", want: "item guess"},
		{name: "a pair just nearer to it", rows: "k,a,1,2,|k,a,2,4,|k,b,1,3,|k,b,4,6.01,", want: "row proof"},
		{name: "a pair just nearer to equal", rows: "k,a,1,2,|k,a,2,4,|k,b,1,3,|k,b,4,5.99,", want: "item guess"},
		{name: "two for less, against equal", rows: "k,a,1,2,|k,a,2,2,|k,a,3,2,|k,b,2,5,|k,b,1,3,", want: "item guess"},
		{
			name: "three in proportion, after odd sales", rows: "k,a,2,1.50,|k,a,1,2,|k,a,2,4,|k,a,3,6,",
			want: "row guess",
		},
		{name: "one in proportion, after an odd sale", rows: "k,a,2,1.50,|k,a,1,2,|k,a,2,4,", want: "item guess"},
		{
			name: "only twice the equal pairs", want: "item guess",
			rows: "k,a,1,2,|k,a,2,4,|k,a,3,6,|k,b,1,2.90,|k,b,1,3,|k,b,2,6,|k,c,1,1,|k,c,2,1,|k,c,2,1,",
		},
		{name: "remembered", rows: "k,a,2,4,", remembered: evidence.PerRow, want: "row memory"},
		{
			name: "its own proof first", rows: "k,a,1,2,|k,a,2,2,|k,a,3,2,",
			remembered: evidence.PerRow, want: "item proof",
		},
		{
			name: "nineteen pairs against one", rows: strings.Repeat("k,a,1,2,|", 19) + "k,a,2,2,|k,b,1,3,|k,b,2,6,",
			remembered: evidence.PerRow, want: "row memory",
		},
		{
			name: "twenty", rows: strings.Repeat("k,a,1,2,|", 20) + "k,a,2,2,|k,b,1,3,|k,b,2,6,",
			remembered: evidence.PerRow, want: "item ",
		},
	} {
		price := readSales(t, header+c.rows, read.Options{RememberedPrice: c.remembered}).Price
		if got := fmt.Sprint(price.Means, " ", price.Basis); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestWhatProvesThatARefundHasARow(t *testing.T) {
	const header = "kiosk,flavor,qty,Type,Status|"
	for _, c := range []struct {
		name, rows   string
		flags        api.LoadOptions
		isRemembered bool
		// want has the basis, the conditions and the number of rows.
		want string
	}{
		{name: "plain sales", rows: "k,a,1,,", want: " [] 1"},
		{name: "a sale and its refund", rows: "k,a,1,,Refunded|k,a,1,Refund,", want: "proof [Type=Refund] 2"},
		{
			name: "two words", rows: "k,a,1,Refund,|k,a,1,REFUND,|k,a,1,Return,",
			want: "proof [Type=Refund Type=Return] 3",
		},
		{
			name: "six words",
			rows: "k,a,1,refund,|k,a,1,refund.,|k,a,1,refund!,|k,a,1,return,|k,a,1,return.,|k,a,1,return!,",
			want: "proof [Type=refund Type=refund. Type=refund! Type=return Type=return.] 6",
		},
		{name: "a negative row", rows: "k,a,-1,,", want: "proof [qty~-] 1"},
		{name: "a void's negative copy", rows: "k,a,1,,|k,a,-1,,Void", want: " [] 2"},
		{name: "a refunded sale", rows: "k,a,1,,Refunded", want: "guess [] 0"},
		{name: "and another's refund", rows: "k,a,1,,Refunded|k,b,1,Refund,", want: "guess [] 1"},
		{name: "remembered", rows: "k,a,1,,Refunded", isRemembered: true, want: "memory [] 1"},
		{
			name: "refunds are filtered out", rows: "k,a,1,,Refunded|k,a,1,Refund,",
			flags: api.LoadOptions{Where: []string{"Type!=Refund"}}, want: " [] 0",
		},
		{
			name: "a flag says", rows: "k,a,1,,Refunded|k,a,1,Refund,",
			flags: api.LoadOptions{Refunds: []string{"Type=Refund"}}, want: " [] 2",
		},
	} {
		options, err := read.ParseOptions(c.flags, tables.Sales, nil)
		if err != nil {
			t.Fatal(err)
		}
		options.RefundsHaveRows = c.isRemembered
		f := readSales(t, header+c.rows, options)
		if got := fmt.Sprintf("%s %v %d", f.Refunds, f.RefundConditions, f.Count); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}
