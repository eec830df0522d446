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

// model is what the database should hold. Each record that it makes has a
// ticket of its own, so that it knows a row seen before from an equal one.
type model struct {
	*fixture
	tickets int
	files   map[string]*modelFile
	loads   map[int64]*modelLoad
	rows    []modelRow
	// titles holds each page's titles, the current one last.
	titles map[string][]modelTitle
}

type record struct {
	entry
	ticket int
}

type modelFile struct {
	table   string
	records []record
	// chain holds the loads of the file as it is now, and merged is set if the first was a merge.
	chain  []int64
	merged bool
}

type modelLoad struct {
	needs   []int64
	records []record // those that it stored
}

type modelRow struct {
	record
	table string
	id    string
	load  int64
}

type modelTitle struct {
	text string
	load int64
}

func (m *model) fresh(t *rapid.T, table string) (records []record) {
	for _, e := range rapid.SliceOfN(entries(table), 1, 6).Draw(t, "rows") {
		m.tickets++
		records = append(records, record{e, m.tickets})
	}
	return records
}

func (f *modelFile) text() string {
	text := "ticket," + headers[f.table] + "\n"
	for _, r := range f.records {
		text += fmt.Sprintf("%d,%s,%s,%s,%s\n", r.ticket, r.first, r.second, r.amountIn(f.table), r.date)
	}
	return text
}

// store loads a file, which must add just these records.
func (m *model) store(name string, mode store.Mode, added []record, needs ...int64) {
	f := m.files[name]
	loaded := m.loadWith(f.table, name, f.text(), store.LoadOptions{Mode: mode})
	equal(m.t, "rows added", loaded.Added, int64(len(added)))
	f.chain, m.loads[loaded.ID] = append(f.chain, loaded.ID), &modelLoad{needs, added}
	for i, id := range m.query(fmt.Sprintf("SELECT id FROM %s WHERE load_id = %d ORDER BY id", f.table, loaded.ID)) {
		m.rows = append(m.rows, modelRow{added[i], f.table, id, loaded.ID})
	}
}

func (m *model) forget(id int64) {
	delete(m.loads, id)
	m.rows = slices.DeleteFunc(m.rows, func(r modelRow) bool { return r.load == id })
	for code, titles := range m.titles {
		m.titles[code] = slices.DeleteFunc(titles, func(t modelTitle) bool { return t.load == id })
	}
}

// needed reports whether a load outside ids left rows out because of one inside.
func (m *model) needed(ids ...int64) bool {
	for id, load := range m.loads {
		if !slices.Contains(ids, id) && slices.ContainsFunc(load.needs, func(n int64) bool { return slices.Contains(ids, n) }) {
			return true
		}
	}
	return false
}

func (m *model) anyFile(t *rapid.T) (string, *modelFile) {
	if len(m.files) == 0 {
		t.Skip("no file yet")
	}
	name := rapid.SampledFrom(slices.Sorted(maps.Keys(m.files))).Draw(t, "file")
	return name, m.files[name]
}

func (m *model) anyRow(t *rapid.T) int {
	if len(m.rows) == 0 {
		t.Skip("no row yet")
	}
	return rapid.IntRange(0, len(m.rows)-1).Draw(t, "row")
}

var anyLog = rapid.SampledFrom([]string{"sales", "diary", "visits"})

func (m *model) rotate(t *rapid.T) {
	table := anyLog.Draw(t, "table")
	name := table + rapid.SampledFrom([]string{"-a", "-b"}).Draw(t, "path")
	m.files[name] = &modelFile{table: table, records: m.fresh(t, table)}
	m.store(name, store.Recognise, m.files[name].records)
}

func (m *model) grow(t *rapid.T) {
	name, f := m.anyFile(t)
	more := m.fresh(t, f.table)
	f.records = append(slices.Clone(f.records), more...)
	m.store(name, store.Recognise, more, f.chain[len(f.chain)-1])
}

func (m *model) reloadOlderCopy(t *rapid.T) {
	_, f := m.anyFile(t)
	older := modelFile{table: f.table, records: f.records[:rapid.IntRange(0, len(f.records)).Draw(t, "length")]}
	equal(t, "load", m.load(f.table, "copy", strings.ReplaceAll(older.text(), "\n", "\r\n")).ID, 0)
}

// slide exports the same log again, from a later row on and with new rows after.
func (m *model) slide(t *rapid.T) {
	name, f := m.anyFile(t)
	if len(f.records) < 2 {
		t.Skip("too short to slide")
	}
	kept, more := f.records[rapid.IntRange(1, len(f.records)-1).Draw(t, "from"):], m.fresh(t, f.table)
	m.files[name] = &modelFile{table: f.table, records: slices.Concat(kept, more), merged: true}
	if len(kept) >= 3 {
		_, err := m.try(f.table, name, m.files[name].text(), store.LoadOptions{})
		wantError(t, err, store.ErrBadInput, "--merge")
	}
	var needs []int64
	for id, load := range m.loads {
		if slices.ContainsFunc(load.records, func(r record) bool { return slices.Contains(kept, r) }) {
			needs = append(needs, id)
		}
	}
	m.store(name, store.Merge, more, needs...)
}

func (m *model) replace(t *rapid.T) {
	name, f := m.anyFile(t)
	if f.merged {
		t.Skip("covered by its own test")
	}
	corrected := &modelFile{table: f.table, records: append(m.fresh(t, f.table), f.records[1:]...)}
	if m.needed(f.chain...) {
		_, err := m.try(f.table, name, corrected.text(), store.LoadOptions{Mode: store.Replace})
		wantError(t, err, nil, "cannot be undone")
		return
	}
	for _, id := range f.chain {
		m.forget(id)
	}
	m.files[name] = corrected
	m.store(name, store.Replace, corrected.records)
}

func (m *model) undo(t *rapid.T) {
	if len(m.loads) == 0 {
		t.Skip("no load yet")
	}
	id := rapid.SampledFrom(slices.Sorted(maps.Keys(m.loads))).Draw(t, "load")
	_, err := m.Unload(t.Context(), id)
	if m.needed(id) {
		wantError(t, err, nil, "cannot be undone")
		return
	}
	must(t, err)
	for name, f := range m.files {
		if slices.Contains(f.chain, id) {
			f.chain, f.records = f.chain[:len(f.chain)-1], f.records[:len(f.records)-len(m.loads[id].records)]
			if len(f.chain) == 0 {
				delete(m.files, name)
			}
		}
	}
	m.forget(id)
}

func (m *model) loadPages(t *rapid.T) {
	titles := rapid.MapOfN(rapid.SampledFrom(someNames), someTitles, 1, 3).Draw(t, "titles")
	if id := m.load("pages", "pages", pagesCSV(titles)).ID; id != 0 {
		m.loads[id] = &modelLoad{}
		for code, title := range titles {
			m.titles[code] = append(m.titles[code], modelTitle{title, id})
		}
	}
	for code, title := range titles {
		equal(t, "title", m.titles[code][len(m.titles[code])-1].text, title)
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

func values(table string, e entry) (columns, row string) {
	return "(" + headers[table] + ")", fmt.Sprintf("('%s', '%s', nullif(%d, %d), nullif('%s', ''))",
		e.first, e.second, e.amount, map[string]int{"sales": -9, "diary": -1, "visits": -9}[table], e.date)
}

func (m *model) insertRow(t *rapid.T) {
	table := anyLog.Draw(t, "table")
	e := entries(table).Draw(t, "row")
	columns, row := values(table, e)
	m.edit("INSERT INTO " + table + columns + " VALUES " + row)
	m.rows = append(m.rows, modelRow{record{entry: e}, table, m.query("SELECT max(id) FROM " + table)[0], 0})
}

func (m *model) updateRow(t *rapid.T) {
	r := &m.rows[m.anyRow(t)]
	r.entry = entries(r.table).Draw(t, "row")
	columns, row := values(r.table, r.entry)
	m.edit("UPDATE " + r.table + " SET " + columns + " = " + row + " WHERE id = " + r.id)
}

func (m *model) deleteRow(t *rapid.T) {
	i := m.anyRow(t)
	m.edit("DELETE FROM " + m.rows[i].table + " WHERE id = " + m.rows[i].id)
	m.rows = slices.Delete(m.rows, i, i+1)
}

func (m *model) agree(t *rapid.T) {
	w, logs := &world{flavors: someNames, titles: map[string]string{}}, map[string][]entry{}
	for _, r := range m.rows {
		logs[r.table] = append(logs[r.table], r.entry)
	}
	for code, titles := range m.titles {
		if len(titles) > 0 {
			w.titles[code] = titles[len(titles)-1].text
		}
	}
	w.sales, w.diary, w.visits = logs["sales"], logs["diary"], logs["visits"]
	w.compare(m.fixture, rapid.OneOf(rapid.Just(store.Selection{Top: -1}), selections).Draw(t, "selection"))
	m.expectSound()
}

func TestAgainstAModel(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		m := &model{fixture: newFixture(t), files: map[string]*modelFile{}, loads: map[int64]*modelLoad{}, titles: map[string][]modelTitle{}}
		m.load("flavors", "", strings.Join(someNames, "\n"))
		t.Repeat(map[string]func(*rapid.T){
			"": m.agree, "rotate": m.rotate, "grow": m.grow, "older copy": m.reloadOlderCopy, "merge": m.slide,
			"replace": m.replace, "unload": m.undo, "pages": m.loadPages,
			"edit title": m.editTitle, "insert": m.insertRow, "update": m.updateRow, "delete": m.deleteRow,
		})
	})
}
