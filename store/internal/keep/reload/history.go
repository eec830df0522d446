package reload

import (
	"iter"

	"github.com/tally/tally/store/internal/keep/match"
	"github.com/tally/tally/store/internal/tables"
)

// History is what one table holds from earlier loads. Its lists of versions are in the order of their loading.
type History interface {
	// Near returns the versions that have a day of a span. It leaves out those whose fingerprints are of the kind
	// withoutKind, since WithFingerprints finds them, unless they are among the last few at the path.
	//
	// If the span has undated rows, it adds the last few versions that have no dates at all, and those of the last few
	// at the path that have any undated row.
	Near(span match.Span, path string, withoutKind int) ([]*Version, error)
	// AnyFingerprinted reports whether a version with a kind of fingerprints has a day of a span.
	AnyFingerprinted(span match.Span, kind int) (bool, error)
	// WithFingerprints returns the versions that have any of some fingerprints. If limit is above 0, it returns only so
	// many: those that have the most.
	WithFingerprints(fingerprints []int64, limit int) ([]*Version, error)

	// Of returns an export's latest version, and those that have a day of a span. If the span has undated rows, it adds
	// the versions that have any.
	Of(export int64, span match.Span) ([]*Version, error)
	// Overwritten returns the latest version of an export that a file overwrites, or nil.
	Overwritten(export int64, file *Version) (*Version, error)
	// HasOtherPaths reports whether a file at another path than a version's may have left rows in its export that
	// the version never had. That is one which came after the version's path was first seen, or which ends later.
	HasOtherPaths(*Version) (bool, error)

	// Rows yields the rows that some versions' loads brought or claimed on the days of a span, and their undated
	// ones if the span has any. They come by id, and as their file had them, whatever was edited by hand.
	Rows(versions []*Version, span match.Span) iter.Seq2[*match.Row, error]
	// CountsAs maps the digest that a match.Row has for a name to that of what the name counts as. So two names get the
	// same digest if an alias joins them, or if they are one sport. It covers the names of one role, in the table and
	// in the file, and those that have an alias. For kiosks or runners it is nil if none has an alias.
	CountsAs(role tables.Role) (map[uint32]uint32, error)

	// IsGone reports whether a version's path has no file now.
	IsGone(*Version) bool
	// HasMoved reports whether a version's path has no file now, or one that does not begin with its bytes.
	HasMoved(*Version) bool
	// BeginsWith reports whether the file that is now at a version's path begins with the bytes of another.
	BeginsWith(v, other *Version) bool
}
