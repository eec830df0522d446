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

// model is what the database should hold. Its tills give each row a minute and
// a receipt of its own, so that the rule comes down to comparing two maps.
type model struct {
	*fixture
	tills   map[string]*till
	tickets int
	// others are the rows that no till's export can reach: added by hand, or by Again.
	others []*modelRow
	loads  map[int64]*modelLoad
	// titles holds each page's titles, the current one last.
	titles map[string][]modelTitle
}

// till writes windows of its rows to one path.
type till struct {
	table string
	// truth holds its rows by ticket, and held those that were loaded.
	truth map[int]entry
	held  map[int]*modelRow
	// exports are the files that were accepted, in order.
	exports []export
}

type export struct {
	rows        map[int]entry
	first, last int
	load        int64
}

type modelRow struct {
	table  string
	ticket int
	load   int64
	// filed is the row as its file has it, and live as the table has it: nil if it was deleted by hand.
	filed  entry
	live   *entry
	edited bool
}

// modelLoad is what undoing a load takes: each row that it touched, as it was, or nil if it added the row.
type modelLoad struct {
	till   *till
	before map[int]*modelRow
}

type modelTitle struct {
	text string
	load int64
}

var anyLog = rapid.SampledFrom([]string{"sales", "diary", "visits"})

// A ticket gives a row its day and minute.
func ticketDate(ticket int) string { return fmt.Sprintf("2026-01-%02d", 1+ticket/12) }

var ticketColumns = map[string]string{"sales": "receipt", "diary": "activity_id", "visits": "visit_id"}

func exportText(table string, rows map[int]entry, newestFirst bool) string {
	tickets := slices.Sorted(maps.Keys(rows))
	if newestFirst {
		slices.Reverse(tickets)
	}
	header := headers[table] + "," + ticketColumns[table]
	if table == "visits" {
		header = "page_code,note,views,date,visit_id"
	}
	text := header + "\n"
	for _, n := range tickets {
		e := rows[n]
		text += fmt.Sprintf("%s,%s,%s,%s %d:30,T%d\n", e.first, e.second, e.amountIn(table), e.date, 8+n%12, n)
	}
	return text
}

func (m *model) sell(t *rapid.T, table string, rows map[int]entry, least int) {
	for _, e := range rapid.SliceOfN(entries(table), least, least+4).Draw(t, "rows") {
		if m.tickets++; m.tickets >= 12*31 {
			t.Skip("the month is over")
		}
		if e.date = ticketDate(m.tickets); table != "visits" {
			e.first = someNames[0]
		}
		rows[m.tickets] = e
	}
}

// anyTill returns a till and its path. Each has a table to itself.
func (m *model) anyTill(t *rapid.T) (string, *till) {
	table := anyLog.Draw(t, "table")
	if m.tills[table] == nil {
		m.tills[table] = &till{table: table, truth: map[int]entry{}, held: map[int]*modelRow{}}
	}
	return table, m.tills[table]
}

// export has a till sell, correct and void, and then loads a window of its rows.
func (m *model) export(t *rapid.T) {
	path, till := m.anyTill(t)
	m.sell(t, till.table, till.truth, 3)
	tickets := slices.Sorted(maps.Keys(till.truth))
	for _, n := range rapid.SliceOfN(rapid.SampledFrom(tickets), 0, 2).Draw(t, "corrected") {
		e := till.truth[n]
		e.amount++
		till.truth[n] = e
	}
	for _, n := range rapid.SliceOfN(rapid.SampledFrom(tickets[1:len(tickets)-1]), 0, 4).Draw(t, "voided") {
		delete(till.truth, n)
	}
	file := export{rows: map[int]entry{}, last: tickets[len(tickets)-1]}
	// A window starts with a day, and is asked for the same first day or a later one.
	start := rapid.SampledFrom(tickets).Draw(t, "start")
	if n := len(till.exports); n > 0 {
		start = max(start, till.exports[n-1].first)
	}
	for n, e := range till.truth {
		if n/12 >= start/12 {
			file.rows[n] = e
		}
	}
	file.first = slices.Min(slices.Collect(maps.Keys(file.rows)))
	flag := rapid.SampledFrom(slices.Sorted(maps.Keys(modes))).Draw(t, "flag")
	vanish, ok := till.vanishing(file, flag)
	if !ok {
		t.Skip("the model leaves this to the example tests")
	}
	loaded, err := m.try(till.table, path, exportText(till.table, file.rows, rapid.Bool().Draw(t, "newest first")), options{Mode: modes[flag]})
	if till.asks(file, vanish, flag) {
		wantError(t, err, store.ErrBadInput, "--merge")
		return
	}
	must(t, err)
	file.load = loaded.ID
	till.exports = append(till.exports, file)
	if undo := till.take(file, vanish); len(undo.before) > 0 || loaded.ID != 0 {
		equal(t, "a load was made", loaded.ID != 0, len(undo.before) > 0)
		m.loads[loaded.ID] = undo
	}
}

// reached returns the tickets of the stored rows on which a file has the last word.
func (till *till) reached(file export, flag string) (tickets []int) {
	for n := range till.held {
		replaced := flag == "replace" && !slices.ContainsFunc(till.exports, func(e export) bool {
			return e.first < till.exports[len(till.exports)-1].first && e.first <= n && n <= e.last
		})
		if n >= file.first || replaced && n >= till.exports[len(till.exports)-1].first {
			tickets = append(tickets, n)
		}
	}
	return tickets
}

// vanishing returns the stored rows that a file takes back. It is not ok unless the file is
// plainly the till's first, or a version of all that the till has sent and with no thin first day.
func (till *till) vanishing(file export, flag string) (tickets []int, ok bool) {
	if len(till.exports) == 0 {
		return nil, true
	}
	var agree, firstDay int
	for _, n := range till.reached(file, flag) {
		if _, kept := file.rows[n]; kept {
			agree++
		} else if flag != "merge" {
			tickets = append(tickets, n)
		}
	}
	for n := range file.rows {
		if n/12 == file.first/12 {
			firstDay++
		}
	}
	last := till.exports[len(till.exports)-1]
	isSame := agree > 0 && 2*agree > min(len(till.reached(file, "")), len(file.rows))
	return tickets, isSame && firstDay > 2 && file.first <= last.last && file.first >= last.first
}

// asks reports whether so many rows vanish that the load stops.
func (till *till) asks(file export, vanish []int, flag string) bool {
	held := till.reached(file, flag)
	lostDays := map[int]int{}
	for _, n := range held {
		lostDays[n/12]++
	}
	for n := range file.rows {
		delete(lostDays, n/12)
	}
	losesADay := slices.ContainsFunc(slices.Collect(maps.Values(lostDays)), func(rows int) bool { return rows > 2 })
	switch flag {
	case "replace":
		return false
	case "refresh":
		return len(vanish) > max(2, len(held)/2)
	}
	return len(vanish) > max(2, len(held)/10) || len(vanish) > 0 && losesADay
}

// take brings the held rows in line with a file.
func (till *till) take(file export, vanish []int) *modelLoad {
	undo := &modelLoad{till, map[int]*modelRow{}}
	for _, n := range vanish {
		undo.before[n] = till.held[n]
		delete(till.held, n)
	}
	for n, e := range file.rows {
		old := till.held[n]
		if old != nil && old.filed.amount == e.amount {
			continue
		}
		undo.before[n], till.held[n] = old, &modelRow{table: till.table, ticket: n, load: file.load, filed: e, live: &e}
		if old != nil && old.live != nil {
			till.held[n].load = old.load
		}
	}
	return undo
}

// again adds a few undated rows, which are the same each time.
func (m *model) again(t *rapid.T) {
	table, e := anyLog.Draw(t, "table"), entry{someNames[1], someNames[2], 3, ""}
	loaded := m.loadWith(table, "", asCSV(table, []entry{e}), options{Mode: store.Again})
	m.others, m.loads[loaded.ID] = append(m.others, &modelRow{table: table, load: loaded.ID, live: &e}), &modelLoad{}
}

func (m *model) unloadAny(t *rapid.T) {
	if len(m.loads) == 0 {
		t.Skip("no load yet")
	}
	id := rapid.SampledFrom(slices.Sorted(maps.Keys(m.loads))).Draw(t, "load")
	_, err := m.Unload(t.Context(), id)
	// Each export of a till overlaps the one before.
	for later, load := range m.loads {
		if later > id && load.till != nil && load.till == m.loads[id].till {
			wantError(t, err, nil, "cannot be undone")
			return
		}
	}
	must(t, err)
	m.forget(id)
}

func (m *model) forget(id int64) {
	load := m.loads[id]
	delete(m.loads, id)
	m.others = slices.DeleteFunc(m.others, func(r *modelRow) bool { return r.load == id })
	for code, titles := range m.titles {
		m.titles[code] = slices.DeleteFunc(titles, func(t modelTitle) bool { return t.load == id })
	}
	if load.till == nil {
		return
	}
	till := load.till
	till.exports = till.exports[:slices.IndexFunc(till.exports, func(e export) bool { return e.load == id })]
	for n, old := range load.before {
		switch now := till.held[n]; {
		case old == nil:
			delete(till.held, n)
		case now != nil && now.edited && now.load != id:
			// An edit that was made since stays.
			now.filed = old.filed
		default:
			till.held[n] = old
		}
	}
}

func (m *model) loadPages(t *rapid.T) {
	titles := rapid.MapOfN(rapid.SampledFrom(someNames), someTitles, 1, 3).Draw(t, "titles")
	if id := m.load("pages", "pages", pagesCSV(titles)).ID; id != 0 {
		m.loads[id] = &modelLoad{}
		for code, title := range titles {
			m.titles[code] = append(m.titles[code], modelTitle{title, id})
		}
	}
}

func (m *model) editTitle(t *rapid.T) {
	code, title := rapid.SampledFrom(someNames).Draw(t, "page"), someTitles.Draw(t, "title")
	m.edit("INSERT INTO pages (page_code, title) VALUES (?, ?) ON CONFLICT DO UPDATE SET title = excluded.title", code, title)
	if n := len(m.titles[code]); n > 0 {
		m.titles[code][n-1].text = title
	} else {
		m.titles[code] = []modelTitle{{text: title}}
	}
}

// values returns an entry's columns and values, as SQL. A visit keeps its id.
func values(table string, e entry) (columns, row string) {
	if table == "visits" {
		return "(page_code, views, date)", fmt.Sprintf("('%s', %d, nullif('%s', ''))", e.first, e.amount, e.date)
	}
	return "(" + headers[table] + ")", fmt.Sprintf("('%s', '%s', nullif(%d, %d), nullif('%s', ''))",
		e.first, e.second, e.amount, map[string]int{"sales": -9, "diary": -1}[table], e.date)
}

func (m *model) insertRow(t *rapid.T) {
	table := anyLog.Draw(t, "table")
	e := entries(table).Draw(t, "row")
	columns, row := values(table, e)
	m.edit("INSERT INTO " + table + columns + " VALUES " + row)
	m.others = append(m.others, &modelRow{table: table, live: &e})
}

// editRow changes or deletes a loaded row.
func (m *model) editRow(t *rapid.T) {
	_, till := m.anyTill(t)
	if len(till.held) == 0 {
		t.Skip("no row yet")
	}
	r := till.held[rapid.SampledFrom(slices.Sorted(maps.Keys(till.held))).Draw(t, "ticket")]
	where := fmt.Sprintf(" WHERE %s = 'T%d'", ticketColumns[r.table], r.ticket)
	if r.edited = true; r.live == nil || rapid.Bool().Draw(t, "delete") {
		r.live = nil
		m.edit("DELETE FROM " + r.table + where)
		return
	}
	r.live = new(entries(r.table).Draw(t, "row"))
	columns, row := values(r.table, *r.live)
	m.edit("UPDATE " + r.table + " SET " + columns + " = " + row + where)
}

// agree compares the tables and the reports with the model.
func (m *model) agree(t *rapid.T) {
	rows, logs := slices.Clone(m.others), map[string][]entry{}
	for _, till := range m.tills {
		rows = slices.AppendSeq(rows, maps.Values(till.held))
	}
	want := map[string][]string{}
	for _, r := range rows {
		if r.live != nil {
			logs[r.table] = append(logs[r.table], *r.live)
			want[r.table] = append(want[r.table], fmt.Sprint(r.load, "|", r.live.first, "|", r.live.amountIn(r.table), "|", r.live.date))
		}
	}
	for table := range ticketColumns {
		columns := strings.Split(headers[table], ",")
		got := m.query(fmt.Sprintf("SELECT coalesce(load_id, 0), %s, coalesce(%s, 'NA'), date FROM %s", columns[0], columns[2], table))
		equal(t, table, slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want[table])))
	}
	w := &world{flavors: someNames, titles: map[string]string{}, sales: logs["sales"], diary: logs["diary"], visits: logs["visits"]}
	for code, titles := range m.titles {
		if len(titles) > 0 {
			w.titles[code] = titles[len(titles)-1].text
		}
	}
	w.compare(m.fixture, rapid.OneOf(rapid.Just(store.Selection{Top: -1}), selections).Draw(t, "selection"))
	m.expectSound()
}

func TestAgainstAModel(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		m := &model{fixture: newFixture(t), tills: map[string]*till{}, loads: map[int64]*modelLoad{}, titles: map[string][]modelTitle{}}
		m.load("flavors", "", strings.Join(someNames, "\n"))
		t.Repeat(map[string]func(*rapid.T){
			"": m.agree, "export": m.export, "export too": m.export, "export more": m.export, "again": m.again, "unload": m.unloadAny,
			"pages": m.loadPages, "edit title": m.editTitle, "insert": m.insertRow, "edit": m.editRow,
		})
		// Unloading everything leaves only what was added by hand.
		for _, id := range slices.Backward(slices.Sorted(maps.Keys(m.loads))) {
			m.unload(id)
			m.forget(id)
		}
		m.agree(t)
		m.unload(1)
		for _, table := range list("sales", "diary", "visits", "pages") {
			m.expect("SELECT count(load_id) FROM "+table, "0")
		}
		for _, table := range list("loads", "tally_versions", "tally_undo", "tally_originals", "tally_entries WHERE load_id > 0") {
			m.expect("SELECT count(*) FROM "+table, "0")
		}
	})
}
