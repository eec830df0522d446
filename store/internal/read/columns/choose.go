package columns

import (
	"cmp"
	"slices"
)

// This file gives each field its column, once the header is known and the sample below it can bear the names out.

// chooseOrigins sets a table's Origins, or says which fields have no column, or which has several.
func chooseOrigins(t *Table, header *headerMatch) error {
	fields := t.req.shape.Fields
	t.Origins = make([]Origin, len(fields))
	for i := range fields {
		if err := takeFlag(t, &fields[i], &t.Origins[i]); err != nil {
			return err
		}
	}
	// Every field takes its known header first, so that no other field's rules can take that column.
	for i := range fields {
		if origin := &t.Origins[i]; !origin.Flagged && !header.isDisbelieved {
			origin.Take(bestKnown(t, &fields[i]))
		}
	}
	var missing []string
	for i := range fields {
		f, origin := &fields[i], &t.Origins[i]
		if !origin.Flagged && !header.isDisbelieved {
			choose(t, f, origin)
		}
		isFound := origin.Columns != nil && !header.isDisbelieved
		if !isFound && t.req.needsColumn(f) {
			missing = append(missing, f.Name)
		}
	}
	if missing != nil {
		return noColumnForFields(t, header, missing)
	}
	for i := range fields {
		if err := settle(t, &fields[i], &t.Origins[i]); err != nil {
			return err
		}
	}
	return nil
}

// takeFlag sets the origin that --set or --map gives a field, if either does.
func takeFlag(t *Table, f *Field, origin *Origin) error {
	if t.req.isSet(f) {
		*origin = Origin{Constant: []byte(t.req.options.Set[f.Name]), Flagged: true}
		return nil
	}
	if t.req.spec(f) == "" {
		return nil
	}
	columns, isAmbiguous := t.req.mappedColumns(t.Header, f)
	if isAmbiguous {
		return t.askForColumn(f.Name, columns)
	}
	*origin = Origin{Columns: columns, Flagged: true, Why: "a flag or a preset maps it"}
	origin.AreAlternatives = areAlternatives(t.Header, t.req.spec(f))
	return nil
}

// bestKnown returns the columns whose whole headers name a field best.
//
// The last columns of a view may be parts of others, as request.uri is in JSON. Those count only if no whole column
// does. They never count for optional text, since no value could show the choice to be wrong.
func bestKnown(t *Table, f *Field) Choice {
	if f.Usual == nil {
		return Choice{}
	}
	best := t.Best(f.knownRules())
	isOptionalText := f.Optional && f.Fits == nil
	if best.Columns != nil || isOptionalText {
		return best
	}
	var parts []int
	for column := len(t.Header) - t.View.Parts; column < len(t.Header); column++ {
		parts = append(parts, column)
	}
	return firstOf(t.rankAmong(parts, f.knownRules()))
}

// choose tries a field's rules if no known header names it. It then looks for better columns: words in place of codes,
// or a date that is spread over several.
func choose(t *Table, f *Field, origin *Origin) {
	if origin.Columns == nil {
		origin.Take(t.Best(f.Rules))
	}
	if t.IsUnrevised {
		return
	}
	if f.IsName && origin.Columns != nil {
		preferWords(t, f, origin)
	}
	if f.Spread != nil {
		chosen := Choice{Columns: origin.Columns, Why: origin.Why}
		// Spread looks only at the columns that no field reads, and the chosen one may be a part of what it finds.
		origin.Columns = nil
		spread := f.Spread(t, chosen.Columns)
		origin.isSpread = spread.Columns != nil
		if origin.isSpread {
			chosen = spread
			t.Revisions.JoinsDate = true
		}
		origin.Take(chosen)
	}
}

// preferWords exchanges a column of codes for one with the names that they stand for. A column that is headed with the
// field's own name stays, since whoever wrote that meant it.
func preferWords(t *Table, f *Field, origin *Origin) {
	codes := origin.Columns[0]
	if f.isOwnName(t.headings[codes]) || !t.Mostly(codes, isCode) {
		return
	}
	chosen := origin.Columns
	origin.Columns = nil
	for other := range t.Rank(slices.Concat(f.knownRules(), f.Rules)) {
		for _, words := range other.Columns {
			if t.Mostly(words, IsWords) && t.determines(codes, words) && t.determines(words, codes) {
				origin.Take(Choice{Columns: []int{words}, Why: "it has words for the codes in " + t.Label(codes)})
				t.Revisions.Code = string(t.Values(codes)[0])
				t.Revisions.CodeField = f.Name
				return
			}
		}
	}
	origin.Columns = chosen
}

// settle leaves a field with one of its equally good columns, and notes its unit. It takes the one with the most
// values, and fails unless the others agree with it.
func settle(t *Table, f *Field, origin *Origin) error {
	if origin.Columns == nil {
		return nil
	}
	if f.Narrow != nil && !origin.Flagged {
		origin.Columns = f.Narrow(t, origin.Columns)
	}
	if len(origin.Columns) > 1 && !origin.Flagged && !origin.isSpread {
		origin.equallyGood = origin.Columns
		fullest := slices.MaxFunc(origin.equallyGood, func(a, b int) int {
			return cmp.Compare(len(t.Values(a)), len(t.Values(b)))
		})
		origin.Columns = []int{fullest}
		if slices.ContainsFunc(t.Sample, origin.isContradictedIn) {
			return t.askForColumn(f.Name, origin.equallyGood)
		}
	}
	origin.Note = t.UnitOrNote(origin.Columns[0], f.IsUnit)
	return nil
}
