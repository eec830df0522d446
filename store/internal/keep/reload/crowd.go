package reload

import (
	"slices"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/keep/match"
	"github.com/tally/tally/store/internal/tables"
)

// This file keeps the work in step with the rows when many exports share a day: a log from each of a CDN's
// servers, or a file for each receipt or kiosk. The first few exports are read for every later file. Each file
// after those leaves fingerprints of its rows in the ledger, and is read only for a file that has one of them.

const (
	// crowdSize is how many exports of some days are read for every file. To read one costs about as much as
	// to fingerprint a file, and most days have fewer.
	crowdSize = 8
	// mostFingerprinted is how many rows a file may have to go by fingerprints. Beside the
	// work on a larger one, it costs little to look at every export near it.
	mostFingerprinted = 50_000
)

// nearVersions returns the versions with a day of a span whose exports could hold some of the file's rows.
func (d *decision) nearVersions(span match.Span) ([]*Version, error) {
	kind := d.kindOfFingerprints()
	versions, err := d.history.Near(span, d.judged.Path, kind)
	if err != nil {
		return nil, err
	}
	if kind != 0 {
		found, err := d.byFingerprints(span, kind, isCrowd(versions))
		if err != nil {
			return nil, err
		}
		versions = append(versions, found...)
	}
	if !d.File.HasDates() && d.File.Rows > 0 {
		found, err := d.byUndatedFingerprints()
		if err != nil {
			return nil, err
		}
		versions = append(versions, found...)
	}
	return slices.DeleteFunc(versions, d.isSetAside), nil
}

// byUndatedFingerprints returns the undated versions that have just the file's rows, or the same first few, or the same
// last few. It puts those three fingerprints in the plan. Such versions have no span to be found by, and History.Near
// gives only the latest of them.
func (d *decision) byUndatedFingerprints() ([]*Version, error) {
	d.plan.Fingerprints = []int64{fingerprint(0, uint64(d.File.RowsDigest))}
	for _, from := range []int64{0, max(d.File.Rows-EnoughRows, 0)} {
		var sum uint64
		for r, err := range match.RowsOf(d.Rows, from) {
			if err != nil {
				return nil, err
			}
			if r.ID == from+EnoughRows {
				break
			}
			sum += r.Digest(match.Values)
		}
		d.plan.Fingerprints = append(d.plan.Fingerprints, fingerprint(0, sum))
	}
	return d.history.WithFingerprints(d.plan.Fingerprints, crowdSize)
}

// isCrowd reports whether some versions are of at least crowdSize exports that are read for every file, since they have
// no fingerprints.
func isCrowd(versions []*Version) bool {
	exports := map[int64]bool{}
	for _, v := range versions {
		if v.Fingerprinted == 0 {
			exports[v.Export] = true
		}
	}
	return len(exports) >= crowdSize
}

// kindOfFingerprints returns a number that two files share if their fingerprints can be compared, or 0 if the file does
// not go by them. Those of sales and visits digest the identifiers, so each set of identifiers has a kind.
func (d *decision) kindOfFingerprints() int {
	switch {
	case d.judged.Undated > 0 || d.judged.Rows == 0 || d.judged.Rows > mostFingerprinted:
		return 0
	case d.Table == tables.Diary:
		return 1
	}
	return 1 + int(d.judged.Identifiers)
}

// MostKinds is the highest kind of fingerprints.
const MostKinds = 1 + int(match.Identifiers)

// byFingerprints returns the versions that have one of the file's fingerprints. In a crowd, it has the plan keep those.
func (d *decision) byFingerprints(span match.Span, kind int, inCrowd bool) ([]*Version, error) {
	anyAreNear, err := d.history.AnyFingerprinted(span, kind)
	if err != nil || (!anyAreNear && !inCrowd) {
		return nil, err
	}
	named, nameless, err := d.fingerprints()
	if err != nil {
		return nil, err
	}
	if inCrowd {
		d.File.Fingerprinted = kind
		d.plan.Fingerprints = slices.Concat(named, nameless)
	}
	for r := range d.voids.All() {
		named = append(named, d.namedFingerprints(r)...)
	}
	ofSameKiosk, err := d.history.WithFingerprints(named, 0)
	if err != nil {
		return nil, err
	}
	// Busy kiosks all share a few sales by chance, and a renamed one shares the most.
	ofAnyKiosk, err := d.history.WithFingerprints(nameless, crowdSize)
	return append(ofSameKiosk, ofAnyKiosk...), err
}

// fingerprints returns those of the file's rows. The named ones find the exports that share a row with it, or leave a
// doubt. The nameless ones leave out the kiosk or runner, and so find an export in which that has another name.
func (d *decision) fingerprints() (named, nameless []int64, err error) {
	sumOfDay := map[cell.Day]uint64{}
	for r, err := range match.RowsOf(d.Rows, d.File.Rows-d.judged.Rows) {
		if err != nil {
			return nil, nil, err
		}
		named = append(named, d.namedFingerprints(r)...)
		if r.Identifiers == 0 {
			// Any kiosk may have an equal row that day, so all the day's rows make one fingerprint.
			sumOfDay[r.Day] += uint64(r.DigestWithoutWho())
		} else {
			nameless = append(nameless, fingerprint(r.Day, uint64(r.DigestWithoutWho())))
		}
	}
	for day, sum := range sumOfDay {
		nameless = append(nameless, fingerprint(day, sum))
	}
	if d.Table == tables.Visits {
		nameless = nil
	}
	slices.Sort(named)
	slices.Sort(nameless)
	return slices.Compact(named), slices.Compact(nameless), nil
}

// namedFingerprints digests the least that a row must share with another for the rule to look at the two.
func (d *decision) namedFingerprints(r *match.Row) []int64 {
	switch {
	case d.Table == tables.Diary:
		// Two workouts of a runner that are at most a day apart share one of these.
		var found []int64
		for _, name := range append([]uint32{r.Who}, d.otherNames[r.Who]...) {
			found = append(found, fingerprint(r.Day, uint64(name)), fingerprint(match.AddDays(r.Day, 1), uint64(name)))
		}
		return found
	case r.Identifiers == 0:
		return []int64{fingerprint(r.Day, r.Digest(match.Who|match.What))}
	}
	return []int64{fingerprint(r.Day, r.Digest((match.Who|r.Identifiers)&^d.criteria().Ignored))}
}

// fingerprint puts the day before a digest, so that a day's lie together in the ledger's index.
func fingerprint(day cell.Day, digest uint64) int64 {
	const digestBits = 36
	return int64(day)<<digestBits | int64(digest%(1<<digestBits))
}
