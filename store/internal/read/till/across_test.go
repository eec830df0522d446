package till_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/tally/tally/store/internal/read"
	"github.com/tally/tally/store/internal/read/readtest"
	"github.com/tally/tally/store/internal/tables"
	"github.com/tally/tally/store/problem"
)

func TestSuggestAcross(t *testing.T) {
	for text, want := range map[string]string{
		"Stall,Mint\nk,1\n":                                 "",
		"Stall,Mint,Lime\nk,1,2\n":                          "--across Mint..Lime\n",
		"Stall,Mint,Lime,Total\nk,1,2,3\n":                  "--across Mint..Lime\n",
		"Stall,Place,Fig,Mint,Lime,Notes\nk,,,1,2,\n":       "--across Fig..Lime\n",
		"Stall,Tuote,Kpl\nk,,2\n":                           "",
		"Stall,Jan,Feb\nk,1,2\n":                            "",
		"Stall,Mon,Tuesday\nk,1,2\n":                        "",
		"Stall,Qty,Mint,Lime\nk,3,1,2\n":                    "",
		"Stall,Discounts,Refunds\nk,1,2\n":                  "",
		"Stall,Mint,Lime\nk,,\n":                            "",
		"Stall,A,B,Note,Mint,Lime,Plum\nk,1,2,sunny,3,,4\n": "--across Mint..Plum\n",
	} {
		_, err := readtest.Try(t, tables.Sales, text, read.Options{})
		fault, ok := errors.AsType[*problem.Problem](err)
		if !ok {
			t.Fatalf("%q: got %v", text, err)
		}
		said := readtest.Said(*fault)
		if strings.Contains(said, "--across") != (want != "") || !strings.Contains(said, want) {
			t.Errorf("%q: said %q, want %q", text, said, want)
		}
	}
}
