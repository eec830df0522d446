// Package counted reads a counted file: a line of counts, a block of lines for each count, and perhaps a query, which
// is a count and a list of names. It takes the opened file and a log, and gives the log's rows, the catalogue and the
// query. Any fault stops it, since one wrong count shifts every later line.
//
// It never allocates by a count, so a file that claims two billion lines costs no more than the lines that it has.
// Start with layouts and Read.
package counted

import (
	"fmt"
	"slices"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/checked"
	"github.com/tally/tally/store/internal/read/input"
	"github.com/tally/tally/store/internal/spool"
	"github.com/tally/tally/store/internal/tables"
	"github.com/tally/tally/store/problem"
)

// layout is how a counted file holds one log.
type layout struct {
	// isCatalogueFirst is set if the block of the log's catalogue, where it has one, comes before its own.
	// A row may then name only what the catalogue lists.
	isCatalogueFirst bool
	// fields names the fields on a line of the log.
	fields []string
	// queryKind is the kind of name in the query, or "" if there is none.
	queryKind string
}

var layouts = map[*tables.Table]layout{
	tables.Sales:  {isCatalogueFirst: true, fields: []string{"kiosk", "flavor", "scoops"}, queryKind: "kiosk"},
	tables.Diary:  {fields: []string{"runner", "type", "distance"}, queryKind: "type"},
	tables.Visits: {fields: []string{"visit_id", "page_code"}},
}

// File is what a counted file holds. Catalogue and Query are nil where its log has none.
type File struct {
	Rows, Catalogue *checked.Rows
	Query           []string
}

// Read reads a counted file as a log, and keeps its rows in a spool. A fault in the file is a *problem.Problem.
func Read(to *spool.Buffer, in *input.File, log *tables.Table) (File, error) {
	layout, ok := layouts[log]
	if !ok {
		const cause = "this is a counted file, which is loaded as sales, diary or visits and brings its catalogue along"
		remedy := problem.Choice("if it is a list that starts with a number", "input", "csv")
		return File{}, &problem.Problem{Cause: cause, Remedies: []problem.Remedy{remedy}}
	}
	lines, err := openLines(in)
	if err != nil {
		return File{}, err
	}
	f, err := readBlocks(to, lines, log, layout)
	if err != nil {
		return File{}, err
	}
	if layout.queryKind != "" {
		f.Query, err = readQuery(lines, layout.queryKind)
		if err != nil {
			return File{}, err
		}
	}
	return f, lines.expectEnd()
}

// readBlocks reads the first line's counts, and the rows and catalogue that they announce.
func readBlocks(to *spool.Buffer, lines *lines, log *tables.Table, layout layout) (File, error) {
	blocks := []*tables.Table{log}
	if log.Catalogue != nil {
		blocks = append(blocks, log.Catalogue)
	}
	if layout.isCatalogueFirst {
		slices.Reverse(blocks)
	}
	var nouns []string
	for _, table := range blocks {
		nouns = append(nouns, table.Row+"s")
	}
	counts, err := lines.counts(nouns...)
	if err != nil {
		return File{}, err
	}
	var f File
	listed := listing{}
	for i, table := range blocks {
		if table == log {
			f.Rows, err = readBlock(to, lines, table, counts[i], logParser(log, layout, listed))
		} else {
			f.Catalogue, err = readBlock(to, lines, table, counts[i], catalogueParser(table, listed))
		}
		if err != nil {
			return File{}, err
		}
	}
	return f, nil
}

// readBlock reads so many lines as rows of a table.
func readBlock(
	to *spool.Buffer, lines *lines, table *tables.Table, count int64, fill lineParser,
) (*checked.Rows, error) {
	out := checked.NewWriter(to, table.Fields)
	row := newRow(table)
	wanted := fmt.Sprintf("its %d %ss do", count, table.Row)
	for range count {
		r, err := lines.next(wanted)
		if err != nil {
			return nil, err
		}
		if err := fill(r, row); err != nil {
			return nil, err
		}
		if err := out.Add(r.Line, row.values); err != nil {
			return nil, err
		}
	}
	return out.Close()
}

// readQuery reads a count, and so many names of a kind. A query of no names is empty, and not nil.
func readQuery(lines *lines, kind string) ([]string, error) {
	counts, err := lines.counts("queried " + kind + "s")
	if err != nil {
		return nil, err
	}
	names := []string{}
	wanted := fmt.Sprintf("its %d queried %ss do", counts[0], kind)
	for range counts[0] {
		r, err := lines.next(wanted)
		if err != nil {
			return nil, err
		}
		if len(r.Cells) != 1 {
			return nil, unexpected(r, "one "+kind)
		}
		name, err := cell.Name(r.Cells[0])
		if err != nil {
			return nil, badValue(r, kind, err)
		}
		names = append(names, name)
	}
	return names, nil
}
