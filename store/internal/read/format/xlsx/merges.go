package xlsx

import (
	"bufio"
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/tally/tally/store/internal/read/format/content"
	"github.com/tally/tally/store/internal/read/format/lazyregexp"
	"github.com/tally/tally/store/internal/read/format/xmlscan"
	"github.com/tally/tally/store/internal/read/format/zip"
	"github.com/tally/tally/store/problem"
)

// mergedRange is a range of merged cells, with rows and columns from 1. It is small since there may be millions.
type mergedRange struct {
	top, bottom int32
	left, right uint16
}

// maxMerges bounds the memory that a sheet's ranges take. It allows nearly four in each row of the longest sheet.
const maxMerges = 4_000_000

var errTooManyMerges = &problem.Problem{
	Cause: "the sheet is over the limit of 4 million merged ranges",
	Hint:  "unmerge its cells, or save it as CSV",
}

const (
	searchBufferSize = 64 << 10
	// searchOverlap is how much of one buffer is searched again with the next, since a tag may stand across the two.
	searchOverlap = 256
)

// readMerges returns a sheet's merged ranges, the topmost first. It passes over damage, which reading the rows reports.
func readMerges(archive *zip.Archive, part string) ([]mergedRange, error) {
	r, err := openText(archive, part)
	if err != nil {
		return nil, err
	}
	text := bufio.NewReaderSize(r, searchBufferSize)
	if err := skipToMergeList(text); err != nil {
		return nil, onlyReadError(err)
	}
	scanner := xmlscan.New(text)
	// The first element is the list itself.
	for range scanner.Elements() {
		break
	}
	var merges []mergedRange
	for range scanner.Inside() {
		merges, err = appendMerge(merges, scanner.Attribute("ref"))
		if err != nil {
			return nil, err
		}
	}
	slices.SortStableFunc(merges, func(a, b mergedRange) int { return cmp.Compare(a.top, b.top) })
	return merges, onlyReadError(scanner.Err())
}

// onlyReadError returns a content.ReadError as it is, and nil for any other error.
func onlyReadError(err error) error {
	if content.IsReadError(err) {
		return err
	}
	return nil
}

// skipToMergeList stops at <mergeCells, or returns io.EOF. The list follows all the rows, so it is searched for as
// plain text: parsing the rows twice would double the time of a load.
func skipToMergeList(text *bufio.Reader) error {
	for {
		buffered, readErr := text.Peek(text.Size())
		if start := indexOfMergeList(buffered); start >= 0 {
			_, err := text.Discard(start)
			return err
		}
		if readErr != nil {
			return readErr
		}
		_, _ = text.Discard(len(buffered) - searchOverlap)
	}
}

// tagOpening matches what stands before a tag's name: < and any prefix, as in <x:.
var tagOpening = lazyregexp.New(`^<([^\s<>/:]+:)?$`)

// indexOfMergeList returns where the tag <mergeCells starts, or -1. The same word may also stand in a cell.
func indexOfMergeList(text []byte) int {
	const name = "mergeCells"
	from := 0
	for {
		before, _, found := bytes.Cut(text[from:], []byte(name))
		if !found {
			return -1
		}
		opening := bytes.LastIndexByte(before, '<')
		if opening >= 0 && tagOpening().Match(before[opening:]) {
			return from + opening
		}
		from += len(before) + len(name)
	}
}

// appendMerge adds a range such as A2:B5, as far as nearColumns. It passes over a reference that is no range.
func appendMerge(merges []mergedRange, reference string) ([]mergedRange, error) {
	from, to, _ := strings.Cut(reference, ":")
	top, bottom := rowOf(from), rowOf(to)
	left, right := columnOf(from), min(columnOf(to), nearColumns)
	isRange := 0 < top && top <= bottom && 0 < left && left <= right
	if !isRange {
		return merges, nil
	}
	if len(merges) == maxMerges {
		return nil, errTooManyMerges
	}
	return append(merges, mergedRange{top: top, bottom: bottom, left: uint16(left), right: uint16(right)}), nil
}
