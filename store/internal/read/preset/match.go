package preset

import (
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/language"
	"github.com/tally/tally/store/internal/read/columns"
)

// Match is a preset, held against one row of a file.
type Match struct {
	*Preset
	// IsSure is set if the row has all that it takes to be the export's header.
	IsSure bool
	// found counts the preset's Headers and Signs that the row has.
	found int
	row   *headerRow
}

// Choose returns the one of some presets that fits a row best. It returns nil only if there are none.
func Choose(presets []*Preset, cells [][]byte) *Match {
	row := newHeaderRow(cells)
	var best *Match
	for _, p := range presets {
		m := &Match{Preset: p, row: row}
		headers, signs := m.count(p.Headers), m.count(p.Signs)
		m.found = headers + signs
		m.IsSure = headers == len(p.Headers) && signs >= p.FewestSigns
		if m.Beats(best) {
			best = m
		}
	}
	return best
}

// Beats reports whether m is a better match than another, which may be nil.
func (m *Match) Beats(other *Match) bool {
	switch {
	case other == nil:
		return true
	case m.IsSure != other.IsSure:
		return m.IsSure
	}
	return m.found > other.found
}

// Header returns the row that the preset was held against.
func (m *Match) Header() columns.Header { return m.row.header }

func (m *Match) count(headers []string) (found int) {
	for _, header := range headers {
		if m.column(header) >= 0 {
			found++
		}
	}
	return found
}

// column returns where the row has one of the preset's headers, in any of its spellings, or -1.
func (m *Match) column(header string) int {
	for _, spelling := range slices.Concat([]string{header}, m.Spellings[header]) {
		if column := m.row.find(spelling); column >= 0 {
			return column
		}
	}
	return -1
}

// headerRow is a row that may be a header.
type headerRow struct {
	header columns.Header
	// keys has the keyOf each cell. A repeated one has a number after it, as pandas writes Distance.1.
	keys []string
}

func newHeaderRow(cells [][]byte) *headerRow {
	row := new(headerRow)
	seen := map[string]int{}
	for _, text := range cells {
		header := cell.Tidy(string(cell.Trim(text)))
		key := keyOf(header)
		earlier := seen[key]
		seen[key]++
		if earlier > 0 {
			key += strconv.Itoa(earlier)
		}
		row.header = append(row.header, header)
		row.keys = append(row.keys, key)
	}
	return row
}

// find returns the first column with a header, or -1.
func (r *headerRow) find(header string) int {
	want := keyOfKnown(header)
	if strings.HasSuffix(header, "*") {
		return slices.IndexFunc(r.keys, func(key string) bool { return strings.HasPrefix(key, want) })
	}
	return slices.Index(r.keys, want)
}

// keyOf returns the form by which headers are compared. It keeps "Order #" apart from "Order".
func keyOf(header string) string { return language.Fold(strings.Join(columns.Words(header), "")) }

// knownKeys spares an update of many files from working out the keys of the presets' headers for each.
var knownKeys sync.Map

func keyOfKnown(header string) string {
	key, isKnown := knownKeys.Load(header)
	if !isKnown {
		key, _ = knownKeys.LoadOrStore(header, keyOf(header))
	}
	return key.(string)
}
