package reload

import (
	"encoding/json"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/checked"
	"github.com/tally/tally/store/internal/keep/match"
)

// Version is one file of an export, as a load saw it. The table tally_versions has a column for each field.
type Version struct {
	ID int64
	// Export is the ID of its export's first version.
	Export int64
	// Load is 0 if the file changed nothing. The rows that it added have ids from FirstID to LastID.
	Load    int64 `db:"load_id"`
	FirstID int64 `db:"first_id"`
	LastID  int64 `db:"last_id"`

	// Path is empty for a stream. Source is the key of the name that --source gave.
	Path   string
	Source string
	Scope
	// Reading digests the other flags that it was read with.
	Reading int64
	Layout
	Meanings

	// Size and Digest are those of its bytes, without any gzip. Head digests the line of its first row.
	Size, Digest, Head int64
	// LastLine is the line of its last row that had a line end. Unended is the row after that, as JSON, or empty.
	LastLine int64 `db:"last_line"`
	Unended  string

	// Rows counts its rows, and RowsDigest digests them in any order.
	Rows       int64
	RowsDigest int64 `db:"rows_digest"`
	match.Span
	// InOrder is set if their dates only rise, or only fall.
	InOrder     bool `db:"in_order"`
	IsAccessLog bool `db:"is_access_log"`
	// HasSeconds is set if some row's time is not a whole minute.
	HasSeconds bool `db:"has_seconds"`
	// Identifiers are those that any of its rows has.
	Identifiers match.Parts
	// OnlyWho digests their kiosk or runner, and is 0 if they have several. FirstRow digests the first row without its
	// kiosk or runner.
	OnlyWho  int64 `db:"only_who"`
	FirstRow int64 `db:"first_row"`
	// Fingerprinted is the kind of fingerprints that the ledger has of its rows, or 0 for none.
	Fingerprinted int
	// Lacks lists the runners whose rows were left out of it as forgotten, as package ledger spells them.
	Lacks string

	// order is not stored, and so is known only of the file that is being loaded.
	order dateOrder
}

// Layout is what a file's format and headers say of its rows. Little of it is known of a version from before format 10.
type Layout struct {
	// Headers digests the set of its headers. It is 0 only in a version from before format 10.
	Headers int64
	IsTrack bool `db:"is_track"`
	Clock   Clock
	// DistanceStep is how many metres the last digit of a distance stands for: 10 for 8.41 km. If the rows differ in
	// that, it is the largest. It may be 0.
	DistanceStep float64 `db:"distance_step"`
	// Host is that of the first page in a list that was loaded with no --site, or "".
	Host string
}

// Clock says how a file gave its times. It is empty if that is not known.
type Clock string

// The clocks.
const (
	// UTC is for instants, which were moved into the database's zone.
	UTC Clock = "utc"
	// Local is for times by the clock of the place, which are stored as they were written.
	Local Clock = "local"
	// Mixed is for an archive with tracks of both kinds, so that each may differ from either by a zone.
	Mixed Clock = "mixed"
)

// Describe fills in what a version says of its rows: those of a file from a position on. It only adds to Identifiers
// and HasSeconds, so a copy that describes a part keeps those of the whole. unended says that the last row had no line
// end.
func (v *Version) Describe(file *checked.Rows, from int64, unended bool) error {
	v.Rows = file.Count - from
	v.RowsDigest, v.Span, v.Unended = 0, match.Span{}, ""
	v.order = dateOrder{}
	for r, err := range match.RowsOf(file, from) {
		if err != nil {
			return err
		}
		if r.ID == from {
			v.OnlyWho = int64(r.Who)
			v.FirstRow = r.DigestWithoutWho()
		}
		if int64(r.Who) != v.OnlyWho {
			v.OnlyWho = 0
		}
		v.RowsDigest += r.WholeDigest()
		v.Identifiers |= r.Identifiers
		v.HasSeconds = v.HasSeconds || r.Second%60 != 0
		v.Add(r)
		v.order.see(r.Day)
		if unended && r.ID == file.Count-1 {
			text, _ := json.Marshal(r)
			v.Unended = string(text)
		}
	}
	v.InOrder = !v.order.rises || !v.order.falls
	return nil
}

// dateOrder notes whether a file's dates ever rise, and whether they ever fall.
type dateOrder struct {
	rises, falls bool
	last         cell.Day
}

func (o *dateOrder) isOldestFirst() bool { return o.rises && !o.falls }

func (o *dateOrder) isNewestFirst() bool { return o.falls && !o.rises }

func (o *dateOrder) see(day cell.Day) {
	if day == 0 {
		return
	}
	if o.last != 0 {
		o.rises = o.rises || day > o.last
		o.falls = o.falls || day < o.last
	}
	o.last = day
}

// IsUpgraded reports whether the file was read before format 9. Such a load kept no identifiers, no length of
// its file, and no copy of a row that was edited by hand.
func (v *Version) IsUpgraded() bool { return v.Reading == 0 }

// PredatesFormat10 reports whether the file was read before format 10, which was the first to record headers.
// Every upgraded version was.
func (v *Version) PredatesFormat10() bool { return v.Headers == 0 }

// ForgetSize keeps a later file that begins with the version's bytes from being taken for it, grown. Such a file is
// compared by its rows.
func (v *Version) ForgetSize() { v.Size = 0 }

// AddedRows reports whether the version's load added any row.
func (v *Version) AddedRows() bool { return v.FirstID <= v.LastID }

// HasPathOf reports whether two files came from one path. Standard input has none.
func (v *Version) HasPathOf(other *Version) bool { return v.Path != "" && v.Path == other.Path }

// Overwrites reports whether the file took the place of an earlier one: it has the same path and scope.
func (v *Version) Overwrites(earlier *Version) bool {
	return v.HasPathOf(earlier) && v.SameScope(earlier.Scope)
}

// IsToldApartFrom reports whether the user's flags say that two files are of different exports:
// their sources have different names, or their scopes exclude each other.
func (v *Version) IsToldApartFrom(other *Version) bool {
	bothAreNamed := v.Source != "" && other.Source != ""
	if bothAreNamed && v.Source != other.Source {
		return true
	}
	return v.Excludes(other.Scope)
}

// startsAs reports whether the file has dates, and starts on the same day as an earlier version, which may be nil.
func (v *Version) startsAs(earlier *Version) bool {
	return earlier != nil && earlier.HasDates() && earlier.First.Day() == v.First.Day()
}
