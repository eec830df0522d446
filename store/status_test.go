package store_test

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/tally/tally/store"
)

func TestStatusOfATableFindsEachLastDate(t *testing.T) {
	sales := "kiosk,flavor,scoops,date\nClosed,Mint,1,2025-12-30\nClosed,Mint,1,2026-01-02\n"
	for day := 1; day <= 20; day++ {
		sales += fmt.Sprintf("Pier,Mint,1,2026-03-%02d\n", day)
	}
	sales += "Park,Mint,1,2026-03-08\nPark,Mint,1,2026-03-19\nPlanned,Mint,1,2026-04-01\n"
	f := newFixture(t)
	f.load("sales", "", sales)
	f.load("sales", "", "kiosk,flavor,scoops\nCart,Mint,1\n")
	f.load("visits", "", "page_code,date\n/a,2026-03-02\n/b,2026-03-03\n/b,2026-04-01\n")

	expect := func(want ...string) {
		t.Helper()
		watches := []store.Watch{{Table: "sales", Expects: true, Days: 2}, {Table: "visits"}}
		var got []string
		must(t, f.Read(t.Context(), func(r *store.Reader) error {
			standings, err := r.Status(watches, time.Date(2026, 3, 15, 12, 0, 0, 0, time.Local))
			for _, s := range standings {
				got = append(got, fmt.Sprintf("%s|%d|%s|%s", s.Name, s.Rows, s.LastDate, s.State))
			}
			return err
		}))
		equal(t, "standings", got, want)
	}
	expect("Cart|1||ok", "Closed|2|2026-01-02|stale", "Park|2|2026-03-08|stale", "Pier|20|2026-03-15|ok",
		"Planned|1||stale", "|3|2026-03-03|ok")

	f.edit("DELETE FROM sales WHERE date IN ('2026-01-02', '2026-03-15', '2026-04-01')")
	f.edit("INSERT INTO sales (kiosk, flavor, scoops, date) VALUES ('park', 'Mint', 1, '2026-03-13')")
	edited := []string{
		"Cart|1||ok", "Closed|1|2025-12-30|stale", "Park|3|2026-03-13|ok", "Pier|19|2026-03-14|ok", "|3|2026-03-03|ok",
	}
	expect(edited...)
	f.edit("DROP TRIGGER tally_sales_updating")
	expect(edited...)
}

// sourcesModel loads sales under two sources and under none, and changes them at random.
type sourcesModel struct {
	f *fixture
	r *rand.Rand
	// loads can be undone, the last first. Each has its source in the table source_of.
	loads []int64
}

func (m *sourcesModel) load() {
	source := oneOf(m.r, list("tills", "tills", "tills", "van", ""))
	text := "kiosk,flavor,scoops,date\n"
	for range 1 + m.r.IntN(8) {
		kiosk := oneOf(m.r, whos) + oneOf(m.r, list("", source))
		text += fmt.Sprintf("%s,Mint,1,2026-03-%02d\n", kiosk, 1+m.r.IntN(20))
	}
	name := fmt.Sprint(m.r.Uint64(), ".csv")
	load := m.f.loadWith("sales", name, text, store.LoadOptions{Mode: store.Again, Source: source}).ID
	m.f.edit("INSERT INTO source_of VALUES (?, ?)", load, source)
	m.loads = append(m.loads, load)
}

func (m *sourcesModel) change() {
	switch step := m.r.IntN(10); {
	case step < 4:
		m.load()
	case step == 4 && len(m.loads) > 1:
		m.f.unload(m.loads[len(m.loads)-1])
		m.loads = m.loads[:len(m.loads)-1]
	case step == 5:
		m.f.Settle(m.f.t.Context())
	default:
		m.f.edit(oneOf(m.r, list(
			"INSERT INTO sales (kiosk, flavor, scoops, date) VALUES ('a', 'Mint', 1, date('2026-03-08', ? || ' days'))",
			"DELETE FROM sales WHERE id >= (SELECT max(id) FROM sales) - ? % 3",
			"UPDATE sales SET load_id = NULL WHERE id % 11 = ?",
			"UPDATE sales SET kiosk = 'b', date = NULL WHERE id % 11 = ?",
		)), m.r.IntN(11))
	}
}

func (m *sourcesModel) check() {
	want := m.f.query(`
		SELECT source, kiosk, count(*), max(date) FILTER (WHERE date <= '2026-03-15')
		FROM sales JOIN source_of USING (load_id)
		WHERE source <> ''
		GROUP BY source, kiosk`)
	var got []string
	must(m.f.t, m.f.Read(m.f.t.Context(), func(r *store.Reader) error {
		watches := []store.Watch{{Table: "sales", Source: "tills"}, {Table: "sales", Source: "van"}}
		standings, err := r.Status(watches, time.Date(2026, 3, 15, 12, 0, 0, 0, time.Local))
		for _, s := range standings {
			if s.State != store.StateEmpty {
				got = append(got, fmt.Sprintf("%s|%s|%d|%s", s.Source, s.Name, s.Rows, s.LastDate))
			}
		}
		return err
	}))
	equal(m.f.t, "standings", got, want)
}

func TestStatusOfSourcesAgainstAModel(t *testing.T) {
	t.Parallel()
	for seed := range unlessShort[uint64](8, 2) {
		m := &sourcesModel{f: newFixture(t), r: rand.New(rand.NewPCG(seed, 31))}
		m.f.load("flavors", "", "flavor\nMint\n")
		m.f.edit("CREATE TABLE source_of (load_id, source)")
		m.load()
		for range 25 {
			m.change()
			m.check()
		}
	}
}

// The totals are falsified here, which shows where the answer comes from.
func TestStatusOfASourceReadsTheTotals(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	const sales = "kiosk,flavor,scoops,date\nPier,Mint,1,2026-03-01\nPier,Mint,1,2026-03-09\n"
	f.loadWith("sales", "till.csv", sales, store.LoadOptions{Source: "tills"})
	f.edit("INSERT INTO sales (kiosk, flavor, scoops, date) VALUES ('Pier', 'Mint', 1, '2026-03-02')")
	f.edit("UPDATE tally_sales_totals SET rows = rows + 100 WHERE parts = 1")
	must(t, f.Read(t.Context(), func(r *store.Reader) error {
		standings, err := r.Status([]store.Watch{{Table: "sales", Source: "tills"}}, time.Now())
		must(t, err)
		equal(t, "rows", standings[0].Rows, 102)
		return nil
	}))
}
