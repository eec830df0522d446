package read

import (
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/problem"
)

// This file digests a table's headers, by which a load knows the other versions of its export.

// describeHeaders gives a file the digests of its table's headers, and a warning if its columns were chosen as in
// format 9.
func describeHeaders(f *File, table *columns.Table) {
	f.Revisions = table.Revisions
	f.Headers = digestHeaders(table.Header)
	f.UnrevisedHeaders = f.Headers ^ unrevisedBit
	if table.IsUnrevised {
		f.Headers = f.UnrevisedHeaders
		f.Notes = append(f.Notes, problem.Problem{
			Cause: "its columns and rows were chosen as for its earlier versions, although there is a better choice",
			Hint:  "--replace reads the file anew, and with --dry-run shows how",
		})
	}
}

// unrevisedBit is flipped in the digest of a file whose columns were chosen as in format 9. It is not the lowest bit,
// since that is always set to keep a digest from 0.
const unrevisedBit = 1 << 1

// digestHeaders digests a set of headers. It is never 0. Databases hold these digests, so what it covers cannot change.
func digestHeaders(headers []string) int64 {
	var keys []string
	for _, header := range headers {
		if key := cell.Key(header); key != "" {
			keys = append(keys, key)
		}
	}
	slices.Sort(keys)
	return int64(xxh3.HashString(strings.Join(slices.Compact(keys), "\n")) | 1)
}
