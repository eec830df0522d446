package reload

import (
	"iter"

	"github.com/tally/tally/store/internal/keep/match"
	"github.com/tally/tally/store/internal/tables"
)

// History is what one table holds from earlier loads. Its lists of versions are in the order of their loading.
type History interface {
	// Near returns the versions that have a day of a span, but of those with one kind of fingerprints only the latest
	// at a path. If the span has undated rows, it adds the latest versions that have no dates, and the latest at
	// that path that have undated rows.
	Near(span match.Span, path string, withoutKind int) ([]*Version, error)
	// AnyFingerprinted reports whether a version with a kind of fingerprints has a day of a span.
	AnyFingerprinted(span match.Span, kind int) (bool, error)
	// WithFingerprints returns the versions that have the most of some fingerprints, up to a number if that is above 0.
	WithFingerprints(fingerprints []int64, most int) ([]*Version, error)

	// Of returns an export's versions that have a day of a span, or undated rows if that has, and always its latest.
	Of(export int64, span match.Span) ([]*Version, error)
	// Overwritten returns the latest version of an export that a file overwrites, or nil.
	Overwritten(export int64, file *Version) (*Version, error)
	// HasOtherPaths reports whether a file at another path than a version's may have left rows in its export that
	// the version never had. That is one which came after the version's path was first seen, or which ends later.
	HasOtherPaths(*Version) (bool, error)

	// Rows yields the rows that some versions' loads brought or claimed on the days of a span, and their undated
	// ones if the span has any. They come by id, and as their file had them, whatever was edited by hand.
	Rows(versions []*Version, span match.Span) iter.Seq2[*match.Row, error]
	// CountsAs gives the same number to the names of a role that are one through an alias, or are one sport.
	// It takes the digests that a match.Row holds, and knows those of the table and of the file.
	CountsAs(role tables.Role) (map[uint32]uint32, error)

	// IsGone reports whether a version's path has no file now.
	IsGone(*Version) bool
	// HasMoved reports whether a version's path has no file now, or one that does not begin with its bytes.
	HasMoved(*Version) bool
	// BeginsWith reports whether the file that is now at a version's path begins with the bytes of another.
	BeginsWith(v, other *Version) bool
}
