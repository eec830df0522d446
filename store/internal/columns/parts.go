package columns

import "github.com/tally/tally/store/internal/input"

// matchParts is match for a header that ends in some input.View.Parts. A part fills a field
// only if no other column does, and never a field that is mere optional text.
func (m *matcher) matchParts(r *input.Record, parts int) *match {
	found := m.match(r)
	if parts == 0 {
		return found
	}
	own := m.match(&input.Record{Cells: r.Cells[:len(r.Cells)-parts]})
	for i, f := range m.Fields {
		if _, isMapped := m.Map[f.Name]; !isMapped && (own.choices[i] != nil || f.Optional && f.Fits == nil) {
			found.choices[i], found.guessed[i] = own.choices[i], own.guessed[i]
		}
	}
	return found
}
