package store_test

import (
	"testing"

	"github.com/tally/tally/store"
)

// Each case starts with the rows that format 9 holds for a file, and goes on with later versions of that file.
func TestAnExportKeepsItsColumnsUntilItIsReplaced(t *testing.T) {
	for name, c := range map[string]struct {
		table, header, earlier string
		rows                   [3]string
		options                store.LoadOptions
		query, kept, replaced  string
	}{
		"codes": {
			table:   "sales",
			earlier: "Date,Shop,Item,Qty\n2026-03-01,Park,101,1\n",
			header:  "Date,Shop,Item,Description,Qty\n",
			rows: [3]string{
				"2026-03-01,Park,101,Mint,1\n", "2026-03-02,Park,102,Lime,1\n", "2026-03-03,Park,103,Fig,1\n",
			},
			query: "SELECT count(*) || ' ' || max(flavor) FROM sales", kept: "3 103", replaced: "3 Mint",
		},
		"a spread date": {
			table:   "diary",
			earlier: "runner,type,distance\nAda,Run,5000\n",
			header:  "runner,type,distance,day,month,year\n",
			rows:    [3]string{"Ada,Run,5000,1,3,2026\n", "Ada,Run,6000,2,3,2026\n", "Ada,Run,7000,3,3,2026\n"},
			query:   "SELECT count(*) || ' ' || count(date) FROM diary", kept: "3 0", replaced: "3 3",
		},
		"a mapped quantity": {
			table:   "sales",
			earlier: "Date,Shop,Item,Qty\n2026-03-01,Park,Mint,4\n",
			header:  "Date,Shop,Item,Qty,Items refunded\n",
			rows: [3]string{
				"2026-03-01,Park,Mint,5,1\n", "2026-03-02,Park,Mint,5,1\n", "2026-03-03,Park,Mint,5,1\n",
			},
			options: store.LoadOptions{Map: []string{"scoops=Qty"}},
			query:   "SELECT sum(scoops) FROM sales", kept: "12", replaced: "15",
		},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t)
			f.loadWith(c.table, "s.csv", c.earlier, c.options)
			f.edit("UPDATE tally_versions SET headers = 0")

			loaded := f.loadWith(c.table, "s.csv", c.header+c.rows[1]+c.rows[0], c.options)
			wantWarning(t, loaded, "chosen as for its earlier versions")
			all := c.header + c.rows[2] + c.rows[1] + c.rows[0]
			f.loadWith(c.table, "s.csv", all, c.options)
			f.expect(c.query, c.kept)

			replace := c.options
			replace.Mode = store.Replace
			f.loadWith(c.table, "s.csv", all, replace)
			f.expect(c.query, c.replaced)
			f.loadWith(c.table, "s.csv", c.header+c.rows[0]+c.rows[1]+c.rows[2], c.options)
			f.expect(c.query, c.replaced)
		})
	}
}

func TestAnotherExportInAnUpgradedDatabaseGetsTheBetterColumns(t *testing.T) {
	f := newFixture(t)
	f.load("sales", "a.csv", "Date,Shop,Item,Qty\n2026-03-01,Park,Mint,1\n")
	f.edit("UPDATE tally_versions SET headers = 0")
	f.load("sales", "b.csv", "Date,Shop,Item,Description,Qty\n2026-03-02,Pier,102,Lime,1\n")
	f.load("sales", "c.csv", "Day,Month,Year,Shop,Item,Qty\n3,3,2026,Gate,Fig,1\n")
	f.expect("SELECT flavor || ' ' || date FROM sales WHERE id > 1", "Lime 2026-03-02", "Fig 2026-03-03")
}
