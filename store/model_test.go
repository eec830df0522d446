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

// A ticket gives a row its day and its hour.
const ticketsADay = 12

func ticketDay(ticket int) int { return 1 + ticket/ticketsADay }

func ticketDate(ticket int) string { return fmt.Sprintf("2026-01-%02d", ticketDay(ticket)) }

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
		hour := 8 + n%ticketsADay
		text += fmt.Sprintf("%s,%s,%s,%s %d:30,T%d\n", e.first, e.second, e.cellIn(table), e.date, hour, n)
	}
	return text
}

func (m *model) sell(t *rapid.T, table string, rows map[int]entry, least int) {
	for _, e := range rapid.SliceOfN(entries(table), least, least+4).Draw(t, "rows") {
		m.tickets++
		if m.tickets >= 31*ticketsADay {
			t.Skip("the month is over")
		}
		e.date = ticketDate(m.tickets)
		if table != "visits" {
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

// change has a till sell, correct and void. It returns the tickets that the till had before it voided any.
func (m *model) change(t *rapid.T, till *till) (tickets []int) {
	m.sell(t, till.table, till.truth, 3)
	tickets = slices.Sorted(maps.Keys(till.truth))
	for _, n := range rapid.SliceOfN(rapid.SampledFrom(tickets), 0, 2).Draw(t, "corrected") {
		e := till.truth[n]
		if till.table == "sales" && rapid.Bool().Draw(t, "by a thousandth") {
			e.fraction++
		} else {
			e.amount++
		}
		till.truth[n] = e
	}
	for _, n := range rapid.SliceOfN(rapid.SampledFrom(tickets[1:len(tickets)-1]), 0, 4).Draw(t, "voided") {
		delete(till.truth, n)
	}
	return tickets
}

// export changes a till's rows, and then loads a window of them.
func (m *model) export(t *rapid.T) {
	path, till := m.anyTill(t)
	tickets := m.change(t, till)
	file := export{rows: map[int]entry{}, last: tickets[len(tickets)-1]}
	// A window starts with a day, and is asked for the same first day or a later one.
	start := rapid.SampledFrom(tickets).Draw(t, "start")
	if n := len(till.exports); n > 0 {
		start = max(start, till.exports[n-1].first)
	}
	for n, e := range till.truth {
		if ticketDay(n) >= ticketDay(start) {
			file.rows[n] = e
		}
	}
	file.first = slices.Min(slices.Collect(maps.Keys(file.rows)))
	flag := rapid.SampledFrom(slices.Sorted(maps.Keys(modes))).Draw(t, "flag")
	vanish, ok := till.vanishing(file, flag)
	if !ok {
		t.Skip("the model leaves this to the example tests")
	}
	text := exportText(till.table, file.rows, rapid.Bool().Draw(t, "newest first"))
	loaded, err := m.try(till.table, path, text, options{Mode: modes[flag]})
	if till.asks(file, vanish, flag) {
		wantError(t, err, store.ErrBadInput, "--merge")
		return
	}
	must(t, err)
	file.load = loaded.ID
	till.exports = append(till.exports, file)
	undo := till.take(file, vanish)
	equal(t, "a load was made", loaded.ID != 0, len(undo.before) > 0)
	if loaded.ID != 0 {
		m.loads[loaded.ID] = undo
	}
}

// reached returns the tickets of the stored rows on which a file has the last word.
func (till *till) reached(file export, flag string) (tickets []int) {
	for n := range till.held {
		isReplaced := flag == "replace" && (till.isOnlyInLastExport(n) || till.hasOnlyLostFirstRows())
		if n >= file.first || isReplaced {
			tickets = append(tickets, n)
		}
	}
	return tickets
}

// hasOnlyLostFirstRows reports whether at most two stored rows stand before the last export.
func (till *till) hasOnlyLostFirstRows() bool {
	var lost int
	for n := range till.held {
		if n < till.exports[len(till.exports)-1].first {
			lost++
		}
	}
	return lost <= 2
}

// isOnlyInLastExport reports whether a ticket is within the last export, and within none that starts before that.
func (till *till) isOnlyInLastExport(ticket int) bool {
	last := till.exports[len(till.exports)-1]
	return ticket >= last.first && !slices.ContainsFunc(till.exports, func(e export) bool {
		return e.first < last.first && e.first <= ticket && ticket <= e.last
	})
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
		if ticketDay(n) == ticketDay(file.first) {
			firstDay++
		}
	}
	last := till.exports[len(till.exports)-1]
	isThin := firstDay <= 2 || till.startsWithStrays(file)
	isSame := agree > 0 && 2*agree > min(len(till.reached(file, "")), len(file.rows))
	return tickets, isSame && !isThin && file.first <= last.last && file.first >= last.first
}

// startsWithStrays reports whether a file's first row or two stand among stored rows of which it lacks most. It is then
// taken to start after them.
func (till *till) startsWithStrays(file export) bool {
	tickets := slices.Sorted(maps.Keys(file.rows))
	for given, start := range tickets[:min(3, len(tickets))] {
		held := slices.DeleteFunc(till.reached(file, ""), func(n int) bool { return n >= start })
		if 2*given < len(held) {
			return true
		}
	}
	return false
}

// asks reports whether so many rows vanish that the load stops.
func (till *till) asks(file export, vanish []int, flag string) bool {
	held := till.reached(file, flag)
	lostDays := map[int]int{}
	for _, n := range held {
		lostDays[ticketDay(n)]++
	}
	for n := range file.rows {
		delete(lostDays, ticketDay(n))
	}
	losesADay := slices.ContainsFunc(slices.Collect(maps.Values(lostDays)), func(rows int) bool { return rows > 2 })
	switch flag {
	case "replace":
		return false
	case "refresh":
		return len(vanish) > max(2, len(held)/2)
	}
	if len(vanish) > 0 && losesADay {
		return true
	}
	return len(vanish) > max(2, len(held)/10)
}

// take brings the held rows in line with a file.
func (till *till) take(file export, vanish []int) *modelLoad {
	undo := &modelLoad{till: till, before: map[int]*modelRow{}}
	for _, n := range vanish {
		undo.before[n] = till.held[n]
		delete(till.held, n)
	}
	for n, e := range file.rows {
		old := till.held[n]
		if old != nil && old.filed.thousandths() == e.thousandths() {
			continue
		}
		undo.before[n] = old
		till.held[n] = &modelRow{table: till.table, ticket: n, load: file.load, filed: e, live: &e}
		if old != nil && old.live != nil {
			till.held[n].load = old.load
		}
	}
	return undo
}

// again adds a few undated rows, which are the same each time.
func (m *model) again(t *rapid.T) {
	table := anyLog.Draw(t, "table")
	e := entry{first: someNames[1], second: someNames[2], amount: 3}
	loaded := m.loadWith(table, "", asCSV(table, []entry{e}), options{Mode: store.Again})
	m.others = append(m.others, &modelRow{table: table, load: loaded.ID, live: &e})
	m.loads[loaded.ID] = &modelLoad{}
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
	code := rapid.SampledFrom(someNames).Draw(t, "page")
	title := someTitles.Draw(t, "title")
	m.edit("INSERT INTO pages (page_code, title) VALUES (?1, ?2) ON CONFLICT DO UPDATE SET title = ?2", code, title)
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
	amount := strings.Replace(e.amountIn(table), "NA", "NULL", 1)
	row = fmt.Sprintf("('%s', '%s', %s, nullif('%s', ''))", e.first, e.second, amount, e.date)
	return "(" + headers[table] + ")", row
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
	r.edited = true
	if r.live == nil || rapid.Bool().Draw(t, "delete") {
		r.live = nil
		m.edit("DELETE FROM " + r.table + where)
		return
	}
	r.live = new(entries(r.table).Draw(t, "row"))
	columns, row := values(r.table, *r.live)
	m.edit("UPDATE " + r.table + " SET " + columns + " = " + row + where)
}

// liveRows returns the rows that a log should hold.
func (m *model) liveRows(table string) []*modelRow {
	rows := slices.Clone(m.others)
	if till := m.tills[table]; till != nil {
		rows = slices.AppendSeq(rows, maps.Values(till.held))
	}
	return slices.DeleteFunc(rows, func(r *modelRow) bool { return r.table != table || r.live == nil })
}

// expectLog compares a log with the model, and returns its rows.
func (m *model) expectLog(t *rapid.T, table string) (rows []entry) {
	var want []string
	for _, r := range m.liveRows(table) {
		rows = append(rows, *r.live)
		want = append(want, fmt.Sprintf("%d|%s|%s|%s", r.load, r.live.first, r.live.amountIn(table), r.live.date))
	}
	columns := strings.Split(headers[table], ",")
	const query = "SELECT coalesce(load_id, 0), %s, coalesce(%s, 'NA'), date FROM %s"
	got := m.query(fmt.Sprintf(query, columns[0], columns[2], table))
	equal(t, table, slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want)))
	return rows
}

// agree compares the tables and the reports with the model.
func (m *model) agree(t *rapid.T) {
	want := &contents{
		flavors: someNames,
		titles:  map[string]string{},
		sales:   m.expectLog(t, "sales"),
		diary:   m.expectLog(t, "diary"),
		visits:  m.expectLog(t, "visits"),
	}
	for code, titles := range m.titles {
		if len(titles) > 0 {
			want.titles[code] = titles[len(titles)-1].text
		}
	}
	want.compare(m.fixture, rapid.OneOf(rapid.Just(store.Selection{Top: -1}), selections).Draw(t, "selection"))
	m.expectSound()
}

func TestAgainstAModel(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		m := &model{
			fixture: newFixture(t),
			tills:   map[string]*till{},
			loads:   map[int64]*modelLoad{},
			titles:  map[string][]modelTitle{},
		}
		m.load("flavors", "", strings.Join(someNames, "\n"))
		t.Repeat(map[string]func(*rapid.T){
			// This runs after every other step.
			"": m.agree,
			// An export is three times as likely as any other step.
			"export":      m.export,
			"export too":  m.export,
			"export more": m.export,
			"again":       m.again,
			"unload":      m.unloadAny,
			"pages":       m.loadPages,
			"edit title":  m.editTitle,
			"insert":      m.insertRow,
			"edit":        m.editRow,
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
		for _, table := range list("loads", "tally_versions", "tally_undo", "tally_originals") {
			m.expect("SELECT count(*) FROM "+table, "0")
		}
		m.expect("SELECT count(*) FROM tally_entries WHERE load_id > 0", "0")
	})
}
