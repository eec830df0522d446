package store_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/tally/tally/store"
)

// shop is a model of one kiosk whose tills export windows of days.
type shop struct {
	*fixture
	receipts, exports int
	// tills holds each till's sales by day. Every day opens with one at nine, so no window starts in mid-day.
	tills map[string]*[shopDays][]tillSale
	// rows is what the table should hold, and windows the exports that have had their say.
	rows    []shopRow
	windows []window
	taken   map[int64][]shopRow
	tillOf  map[int64]string
}

const shopDays = 6

type tillSale struct {
	receipt, minute, scoops int
	flavor                  string
}

// shopRow has load 0 if it was added by hand.
type shopRow struct {
	ID, Load    int64
	Day, Scoops int
	Flavor      string
}

type window struct {
	till, text  string
	first, last int
	load        int64 // 0 if it changed nothing
}

var (
	anyTill   = rapid.SampledFrom([]string{"front", "back"})
	anyDay    = rapid.IntRange(0, shopDays-1)
	anyFlavor = rapid.SampledFrom([]string{"Mint", "Lime"})
	anyScoops = rapid.IntRange(1, 3)
)

func (s *shop) sell(t *rapid.T) {
	day := &s.tills[anyTill.Draw(t, "till")][anyDay.Draw(t, "day")]
	s.receipts++
	*day = append(*day, tillSale{s.receipts, s.receipts, anyScoops.Draw(t, "scoops"), anyFlavor.Draw(t, "flavor")})
}

func (s *shop) correct(t *rapid.T) {
	day := &s.tills[anyTill.Draw(t, "till")][anyDay.Draw(t, "day")]
	i := rapid.IntRange(0, len(*day)-1).Draw(t, "sale")
	if i > 0 && rapid.Bool().Draw(t, "void") {
		*day = slices.Delete(*day, i, i+1)
		return
	}
	(*day)[i].scoops = anyScoops.Draw(t, "scoops")
}

// export returns a window that differs from every earlier one, if only in a column that is not stored.
func (s *shop) export(t *rapid.T) window {
	w := window{till: anyTill.Draw(t, "till"), first: anyDay.Draw(t, "first")}
	w.last = rapid.IntRange(w.first, shopDays-1).Draw(t, "last")
	s.exports++
	var lines []string
	for day := w.first; day <= w.last; day++ {
		for _, sale := range s.tills[w.till][day] {
			lines = append(lines, fmt.Sprintf("2026-03-%02d %02d:%02d,%d,Park,%s,%d,%d\n",
				day+1, 9+sale.minute/60, sale.minute%60, sale.receipt, sale.flavor, sale.scoops, s.exports))
		}
	}
	if rapid.Bool().Draw(t, "newest first") {
		slices.Reverse(lines)
	}
	w.text = "time,receipt,kiosk,flavor,scoops,batch\n" + strings.Join(lines, "")
	return w
}

func (s *shop) wins(w window, day int) bool {
	return w.first <= day && day <= w.last && !slices.ContainsFunc(s.windows, func(other window) bool {
		return other.till == w.till && other.last > w.last && other.first <= day
	})
}

func (s *shop) refresh(t *rapid.T) {
	w := s.export(t)
	var want []string
	for _, r := range s.rows {
		if s.tillOf[r.Load] != w.till || !s.wins(w, r.Day) {
			want = append(want, s.describe(r))
		}
	}
	for day, sales := range s.tills[w.till] {
		for _, sale := range sales {
			if s.wins(w, day) {
				want = append(want, fmt.Sprint(w.till, day, sale.flavor, sale.scoops))
			}
		}
	}
	name := rapid.SampledFrom([]string{"", w.till, fmt.Sprint(s.exports)}).Draw(t, "path")
	loaded := s.loadWith("sales", name, w.text, store.LoadOptions{Mode: store.Refresh, Source: w.till})
	w.load = loaded.ID
	s.windows = append(s.windows, w)
	if w.load != 0 {
		s.tillOf[w.load] = w.till
	}
	stored := s.stored()
	equal(t, "rows", s.describeAll(stored), slices.Sorted(slices.Values(want)))
	taken := slices.DeleteFunc(s.rows, func(r shopRow) bool { return slices.Contains(stored, r) })
	equal(t, "rows taken back", loaded.TakenBack, int64(len(taken)))
	s.taken[w.load], s.rows = taken, stored
}

func (s *shop) reload(t *rapid.T) {
	if len(s.windows) == 0 {
		t.Skip("no export yet")
	}
	w := rapid.SampledFrom(s.windows).Draw(t, "export")
	loaded := s.loadWith("sales", "copy of "+w.till, w.text, store.LoadOptions{Mode: store.Refresh, Source: w.till})
	equal(t, "the load of a file seen before", loaded.ID, 0)
}

func (s *shop) undo(t *rapid.T) {
	if len(s.tillOf) == 0 {
		t.Skip("no load yet")
	}
	id := rapid.SampledFrom(slices.Sorted(maps.Keys(s.tillOf))).Draw(t, "load")
	till := s.tillOf[id]
	// The ledger forgets a file that changed nothing along with any load that it relied on, and the model does not follow that.
	if slices.ContainsFunc(s.windows, func(w window) bool { return w.till == till && w.load == 0 }) {
		t.Skip("an export changed nothing")
	}
	undone, err := s.Unload(t.Context(), id)
	if err != nil && slices.ContainsFunc(s.windows, func(w window) bool { return w.till == till && w.load > id }) {
		wantError(t, err, nil, "cannot be undone")
		return
	}
	must(t, err)
	equal(t, "rows restored", undone.Restored, int64(len(s.taken[id])))
	s.rows = append(slices.DeleteFunc(s.rows, func(r shopRow) bool { return r.Load == id }), s.taken[id]...)
	s.windows = slices.DeleteFunc(s.windows, func(w window) bool { return w.load == id })
	delete(s.tillOf, id)
	s.agree(t)
	// A restored row may have a new id.
	s.rows = s.stored()
}

func (s *shop) insertRow(t *rapid.T) {
	r := shopRow{Day: anyDay.Draw(t, "day"), Flavor: anyFlavor.Draw(t, "flavor"), Scoops: anyScoops.Draw(t, "scoops")}
	s.edit("INSERT INTO sales (kiosk, flavor, scoops, date) VALUES ('Park', ?, ?, ?)", r.Flavor, r.Scoops, fmt.Sprintf("2026-03-%02d", r.Day+1))
	stored := s.stored()
	r.ID = stored[len(stored)-1].ID
	s.rows = append(s.rows, r)
}

func (s *shop) editRow(t *rapid.T) {
	if len(s.rows) == 0 {
		t.Skip("no row yet")
	}
	i := rapid.IntRange(0, len(s.rows)-1).Draw(t, "row")
	if rapid.Bool().Draw(t, "delete") {
		s.edit("DELETE FROM sales WHERE id = ?", s.rows[i].ID)
		s.rows = slices.Delete(s.rows, i, i+1)
		return
	}
	s.rows[i].Scoops = anyScoops.Draw(t, "scoops")
	s.edit("UPDATE sales SET scoops = ? WHERE id = ?", s.rows[i].Scoops, s.rows[i].ID)
}

func (s *shop) stored() (rows []shopRow) {
	for _, line := range s.query("SELECT printf('%d %d %d %d %s', id, load_id, substr(date, 9) - 1, scoops, flavor) FROM sales ORDER BY id") {
		var r shopRow
		_, err := fmt.Sscan(line, &r.ID, &r.Load, &r.Day, &r.Scoops, &r.Flavor)
		must(s.t, err)
		rows = append(rows, r)
	}
	return rows
}

func (s *shop) describe(r shopRow) string {
	return fmt.Sprint(s.tillOf[r.Load], r.Day, r.Flavor, r.Scoops)
}

func (s *shop) describeAll(rows []shopRow) (lines []string) {
	for _, r := range rows {
		lines = append(lines, s.describe(r))
	}
	slices.Sort(lines)
	return lines
}

func (s *shop) agree(t *rapid.T) { equal(t, "rows", s.describeAll(s.stored()), s.describeAll(s.rows)) }

func TestRefreshAgainstAModel(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		s := &shop{fixture: newFixture(t), tills: map[string]*[shopDays][]tillSale{"front": {}, "back": {}}, taken: map[int64][]shopRow{}, tillOf: map[int64]string{}}
		for _, till := range []string{"front", "back"} {
			for day := range shopDays {
				s.receipts++
				s.tills[till][day] = []tillSale{{receipt: s.receipts, scoops: 1, flavor: "Mint"}}
			}
		}
		s.load("flavors", "", "Mint\nLime\n")
		t.Repeat(map[string]func(*rapid.T){
			"": s.agree, "sell": s.sell, "correct": s.correct, "refresh": s.refresh, "reload": s.reload,
			"unload": s.undo, "insert": s.insertRow, "edit": s.editRow,
		})
		s.expectSound()
	})
}
