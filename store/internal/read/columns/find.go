// Package columns finds the table in a file: its sheet or delimiter, its header, and the column of each field. It takes
// a file, a Shape that lists the fields to look for, and the user's flags. It gives a Table, which says where each
// field is, and which opens as Rows. It knows no table of the database: package fields has their shapes.
//
// Start with Find, which works in three steps:
//
//  1. It tries the records of each sheet or delimiter as the header, and keeps the best (search.go, match.go).
//  2. It gives each field its column, with a sample of the records below as evidence (build.go, choose.go).
//     One ranking does that for all fields, by rules in which a header nominates and the values confirm (rank.go).
//  3. It checks that no data stands above the header (layout.go).
//
// If a field has no column, the error is an Unfound, which may propose some from their values (guess.go).
package columns

import (
	"cmp"
	"errors"
	"slices"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/read/input"
	"github.com/tally/tally/store/internal/read/record"
	"github.com/tally/tally/store/problem"
)

// Find returns the table of a shape in a file, or nil if the file is blank. If the file holds no such table, or
// several, the error is a *problem.Problem that says so.
func Find(file *input.File, shape Shape, options Options) (*Table, error) {
	req := &request{shape: shape, options: options}
	candidates, err := searchFile(file, req)
	if err != nil || len(candidates) == 0 {
		return nil, err
	}
	complete := slices.DeleteFunc(slices.Clone(candidates), func(c candidate) bool { return !c.isComplete() })
	switch {
	case len(complete) > 1:
		return nil, severalSheets(complete)
	case len(complete) == 1:
		return newTable(file, req, complete[0])
	case isList(file, req, candidates):
		return newList(file, req, candidates[0])
	}
	return findByWords(file, req, candidates)
}

// findByWords is Find for a file in which no row of known headers is complete.
func findByWords(file *input.File, req *request, candidates []candidate) (*Table, error) {
	var tables []*Table
	var complete []candidate
	for _, c := range candidates {
		if !c.header.isCompleteByWords() {
			continue
		}
		// A sheet whose values do not bear its words out holds something else.
		if t, err := newTable(file, req, c); err == nil {
			tables = append(tables, t)
			complete = append(complete, c)
		}
	}
	switch {
	case len(tables) > 1 && file.Format != input.CSV:
		return nil, severalSheets(complete)
	case len(tables) > 0:
		return tables[0], nil
	}
	// The nearest header gives the most useful message.
	nearest := slices.MaxFunc(candidates, func(a, b candidate) int { return a.header.found() - b.header.found() })
	return nil, refuse(file, req, nearest)
}

// refuse says why a candidate holds no table. If its header names at most one field, it may not be the real header. The
// refusal is then about the record that stands just above the data.
func refuse(file *input.File, req *request, c candidate) error {
	_, refusal := newTable(file, req, c)
	_, lacksFields := errors.AsType[*Unfound](refusal)
	isInDoubt := c.header.found() <= 1 && !c.view.Named && !req.options.NoHeader
	if !lacksFields || !isInDoubt {
		return refusal
	}
	r, isData, err := likelyHeader(c.view, req)
	if r == nil || err != nil {
		return cmp.Or(err, refusal)
	}
	namesAField := c.header.found() > 0
	placed := *req
	placed.options.NoHeader = isData
	c.header = matchHeader(r, &placed)
	_, err = newTable(file, &placed, c)
	unfound, ok := errors.AsType[*Unfound](err)
	switch {
	case !ok:
		return refusal
	case !isData:
		return unfound
	case unfound.Proposal == nil || namesAField:
		return refusal
	}
	unfound.Proposal = slices.Insert(unfound.Proposal, 0, problem.Flag{Name: "no-header"})
	return unfound
}

// Lacks says how far a file's best header is from a shape. It is 0 if known headers name every field that needs a
// column. It is input.FitsByWords if some of those fields are named only by a word within a header. Each field that is
// not named at all adds one to that.
func Lacks(file *input.File, shape Shape, options Options) (int, error) {
	candidates, err := searchFile(file, &request{shape: shape, options: options})
	if err != nil {
		return 0, err
	}
	fewest := input.FitsByWords + len(shape.Fields)
	for _, c := range candidates {
		if c.isComplete() {
			return 0, nil
		}
		fewest = min(fewest, input.FitsByWords+len(c.header.missing)-c.header.worded)
	}
	return fewest, nil
}

// searchFile returns a candidate for each view of a file that may hold the table. A blank view gives none.
func searchFile(file *input.File, req *request) ([]candidate, error) {
	views, err := ViewsToSearch(file, req.options.Sheet)
	if err != nil {
		return nil, err
	}
	var candidates []candidate
	depth := searchDepth
	for _, view := range views {
		// Hidden sheets come last, and count only if no visible one has the table.
		if view.Hidden && slices.ContainsFunc(candidates, candidate.isCompleteAndVisible) {
			break
		}
		c, err := searchView(view, req, depth)
		if err != nil {
			return nil, err
		}
		// A hidden sheet that lacks the table is worth a message only if there is no other.
		isRelevant := !view.Hidden || c.isComplete() || len(candidates) == 0
		if c.header != nil && isRelevant {
			candidates = append(candidates, c)
		}
		// The views of a CSV are its delimiters, the likeliest first. Only the names in a header can show a better one.
		isSettled := c.isComplete() || !req.needsNames()
		if file.Format == input.CSV && isSettled {
			break
		}
		if file.Format == input.CSV && c.header.isCompleteByWords() {
			depth = lookFurtherThanWords
		}
	}
	return candidates, nil
}

// ViewsToSearch returns the views of a file, or only the one that --sheet names. A file with no sheets ignores that.
func ViewsToSearch(file *input.File, sheet string) ([]record.View, error) {
	views, err := file.Views()
	if err != nil {
		return nil, err
	}
	hasSheets := slices.ContainsFunc(views, func(view record.View) bool { return view.Sheet != "" })
	if sheet == "" || !hasSheets {
		return views, nil
	}
	for _, view := range views {
		if cell.Key(view.Sheet) == cell.Key(sheet) {
			return []record.View{view}, nil
		}
	}
	return nil, noSuchSheet(sheet, views)
}

// isList reports whether a file with no complete header is a plain list of the one field that needs a column.
func isList(file *input.File, req *request, candidates []candidate) bool {
	first := candidates[0]
	hasSeveralSheets := file.Format == input.XLSX && len(candidates) > 1
	if first.view.Named || hasSeveralSheets || len(req.options.Map) > 0 || len(req.neededFields()) != 1 {
		return false
	}
	hasOneColumn := len(first.header.cells) == 1
	if req.options.NoHeader && hasOneColumn {
		return true
	}
	if !req.shape.MayBeList || first.isGrid {
		return false
	}
	// In a list, a comma is part of a name: "Nut, small".
	return hasOneColumn || file.Format == input.CSV
}

// newList returns a view as a table with no header, whose first column is the one field that needs a column.
func newList(file *input.File, req *request, c candidate) (*Table, error) {
	asList := *req
	asList.options.NoHeader = true
	asList.options.Map = map[string]string{c.header.missing[0]: "#1"}
	view := c.view
	if file.Format == input.CSV && req.shape.MayBeList {
		view = file.WholeLines()
	}
	list, err := searchView(view, &asList, searchDepth)
	// A line that looked like cells may be a comment when it is taken whole, and leave the list blank.
	if err != nil || list.header == nil {
		return nil, err
	}
	return newTable(file, &asList, list)
}
