package store_test

import (
	"fmt"
	"strings"
	"testing"
)

// These are more names than a load remembers, so it must look some up a second time.
func TestOneOfVeryManyNamesKeepsItsFirstSpelling(t *testing.T) {
	t.Parallel()
	skipIfShort(t, "it loads 120,000 names")
	f := inMemory(t)
	f.load("sales", "", "kiosk,flavor,scoops\nOld Town,Mint,1\n")
	var file strings.Builder
	file.WriteString("kiosk,flavor,scoops\n")
	for i := range 120_000 {
		fmt.Fprintf(&file, "Stall %d,Mint,1\n", i)
	}
	file.WriteString("OLD TOWN,Mint,1\nSTALL 0,Mint,1\nSTALL 100000,Mint,1\n")
	f.load("sales", "", file.String())
	f.expect("SELECT kiosk FROM sales GROUP BY kiosk HAVING count(*) > 1", "Old Town", "Stall 0", "Stall 100000")
}
