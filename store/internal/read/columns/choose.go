package columns

import "slices"

// This file gives each field its column, once the header is known and the sample below it can bear the names out.

// chooseOrigins sets a table's Origins, or says which fields have no column, or which has several.
func chooseOrigins(t *Table, header *headerMatch) error {
	fields := t.req.shape.Fields
	var missing []string
	for i := range fields {
		f := &fields[i]
		origin, err := originByName(t, f)
		if err != nil {
			return err
		}
		// A record that the search took for data gives no column, whatever it seems to name.
		isFound := origin.Columns != nil && !slices.Contains(header.missing, f.Name)
		if !isFound && t.req.needsColumn(f) {
			missing = append(missing, f.Name)
		}
		t.Origins = append(t.Origins, origin)
	}
	if missing != nil {
		return noColumnForFields(t, header, missing)
	}
	for i := range fields {
		origin := &t.Origins[i]
		if !origin.Flagged {
			if err := narrowToOneColumn(t, &fields[i], origin); err != nil {
				return err
			}
		}
		if len(origin.Columns) > 0 {
			origin.Note = t.Note(origin.Columns[0])
		}
	}
	return nil
}

// originByName returns the origin that a flag gives a field, or else all the columns whose headers name it best.
func originByName(t *Table, f *Field) (Origin, error) {
	if t.req.isSet(f) {
		return Origin{Constant: []byte(t.req.options.Set[f.Name]), Flagged: true}, nil
	}
	if t.req.spec(f) == "" {
		return Origin{Columns: bestNamed(t, f)}, nil
	}
	columns, isAmbiguous := t.req.mappedColumns(t.Header, f)
	if isAmbiguous {
		return Origin{}, t.SeveralColumns(f.Name, columns)
	}
	return Origin{Columns: columns, Flagged: true, AreAlternatives: areAlternatives(t.Header, t.req.spec(f))}, nil
}

// bestNamed returns the columns whose headers name a field best.
//
// The last columns of a view may be parts of others, as request.uri is in JSON. Those count only if no whole column
// does. They never count for optional text, since no value could show the choice to be wrong.
func bestNamed(t *Table, f *Field) []int {
	firstPart := len(t.Header) - t.View.Parts
	columns := bestNamedAmong(t, f, 0, firstPart)
	isOptionalText := f.Optional && f.Fits == nil
	if columns != nil || isOptionalText {
		return columns
	}
	return bestNamedAmong(t, f, firstPart, len(t.Header))
}

// bestNamedAmong is bestNamed for the columns from start up to, but not including, end.
func bestNamedAmong(t *Table, f *Field, start, end int) []int {
	var columns []int
	best := unnamed
	for column := start; column < end; column++ {
		rank := f.rank(t.headings[column])
		if rank == unnamed || rank < best {
			continue
		}
		if rank <= weak && !firstValueFits(t.Sample, column, f) {
			continue
		}
		if rank > best {
			best = rank
			columns = nil
		}
		columns = append(columns, column)
	}
	return columns
}

// firstValueFits reports whether the first value in a column can be one of a field. With no value, nothing says not.
func firstValueFits(sample Sample, column int, f *Field) bool {
	if f.Fits == nil {
		return true
	}
	values := sample.Values(column)
	return values == nil || f.Fits(values[0])
}

// narrowToOneColumn leaves a field with one column at most. If several are equally good, it takes the one with the most
// values, and fails unless the others agree with it.
func narrowToOneColumn(t *Table, f *Field, origin *Origin) error {
	if f.Choose != nil {
		named := origin.Columns
		// Choose must find those columns among the Unread.
		origin.Columns = nil
		chosen, err := f.Choose(t, named)
		if err != nil {
			return err
		}
		origin.Columns = chosen
	}
	if len(origin.Columns) <= 1 {
		return nil
	}
	origin.equallyGood = origin.Columns
	fullest := slices.MaxFunc(origin.equallyGood, func(a, b int) int {
		return len(t.Values(a)) - len(t.Values(b))
	})
	origin.Columns = []int{fullest}
	if slices.ContainsFunc(t.Sample, origin.isContradictedIn) {
		return t.SeveralColumns(f.Name, origin.equallyGood)
	}
	return nil
}
