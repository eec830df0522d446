package input

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/tally/tally/store/problem"
)

// merge is a range of merged cells, with rows and columns from 1.
type merge struct {
	top, bottom int32
	left, right uint16
}

const (
	maxMerges = 4_000_000
	// maxMergedText is the longest value that fills a range. No name is as long.
	maxMergedText = 2 << 10
)

var errTooManyMerges = &problem.Problem{Cause: "the sheet is over the limit of 4 million merged ranges", Hint: "unmerge its cells, or save it as CSV"}

// readMerges returns a sheet's merged ranges, the topmost first. It leaves
// damage to be reported by the reader of the rows.
func (w *workbook) readMerges(part string) ([]merge, error) {
	r, err := w.openText(part)
	if err != nil {
		return nil, err
	}
	text := bufio.NewReaderSize(r, 64<<10)
	x := newXMLReader(text, skipToMerges(text))
	var merges []merge
	for range x.rest() {
		for _, e := range x.inside() {
			if m, ok := parseMerge(attribute(e, "ref")); ok {
				merges = append(merges, m)
			}
			if len(merges) > maxMerges {
				return nil, errTooManyMerges
			}
		}
		break
	}
	if errors.As(x.err, new(sourceError)) {
		return nil, x.err
	}
	slices.SortStableFunc(merges, func(a, b merge) int { return cmp.Compare(a.top, b.top) })
	return merges, nil
}

var tagStart = pattern(`^<([^\s<>/:]+:)?$`)

// skipToMerges stops at <mergeCells, or returns io.EOF. The ranges follow all
// the rows, and parsing those twice would double the time of a load.
func skipToMerges(text *bufio.Reader) error {
	const name, longestTag = "mergeCells", 256
	for {
		chunk, err := text.Peek(text.Size())
		for from := 0; ; {
			i := bytes.Index(chunk[from:], []byte(name))
			if i < 0 {
				break
			}
			before := chunk[from : from+i]
			if open := bytes.LastIndexByte(before, '<'); open >= 0 && tagStart().Match(before[open:]) {
				_, err := text.Discard(from + open)
				return err
			}
			from += i + len(name)
		}
		if err != nil {
			return err
		}
		_, _ = text.Discard(len(chunk) - longestTag)
	}
}

// parseMerge reads a range such as A2:B5.
func parseMerge(reference string) (merge, bool) {
	from, to, _ := strings.Cut(reference, ":")
	top, bottom := rowOf(from), rowOf(to)
	left, right := columnOf(from, 0), min(columnOf(to, 0), nearColumns)
	ok := 0 < top && top <= bottom && 0 < left && left <= right
	return merge{top, bottom, uint16(left), uint16(right)}, ok
}

// rowOf returns the row of a reference such as C7, or 0.
func rowOf(reference string) int32 {
	row, _ := strconv.ParseInt(strings.TrimLeftFunc(reference, func(r rune) bool { return r < '0' || r > '9' }), 10, 32)
	return int32(row)
}

// mergedCell is the value of a merged range, which its first cell holds.
type mergedCell struct {
	sheetCell
	column, firstRow, lastRow int
}

// covers follows the merged ranges down a sheet.
type covers struct {
	ahead []merge
	// latest has, by column, the last range with a value that has reached it, or nil.
	latest []*mergedCell
}

// advance takes up the ranges that start in a row.
func (c *covers) advance(r *Record, cellAt func(column int) sheetCell) {
	for ; len(c.ahead) > 0 && int(c.ahead[0].top) <= r.Line; c.ahead = c.ahead[1:] {
		m := c.ahead[0]
		first := int(m.left) - 1
		size := len(r.Cell(first))
		if int(m.top) < r.Line || size == 0 || size > maxMergedText || c.at(r.Line, first) != nil {
			continue
		}
		value := &mergedCell{cellAt(first), first, r.Line, int(m.bottom)}
		value.text = bytes.Clone(value.text)
		c.latest = lengthened(c.latest, int(m.right))
		for column := first; column < int(m.right); column++ {
			c.latest[column] = value
		}
	}
}

// at returns the range that covers a cell of the current row, or nil.
func (c *covers) at(row, column int) *mergedCell {
	if column < len(c.latest) && c.latest[column] != nil && c.latest[column].lastRow >= row {
		return c.latest[column]
	}
	return nil
}
