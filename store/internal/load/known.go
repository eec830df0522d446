package load

import (
	"bufio"
	"io"
	"slices"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/keep/ledger"
	"github.com/tally/tally/store/internal/keep/reload"
	"github.com/tally/tally/store/internal/read"
	"github.com/tally/tally/store/internal/read/input"
	"github.com/tally/tally/store/internal/spool"
)

// This file knows a file by its bytes: "Known bytes" in docs/reloading.md.

// enoughRows is the fewest rows that show equal bytes at two paths to be one file.
const enoughRows = 5

// known returns the version that the file is, or has grown from, or nil. It may have been read with other flags.
func known(s *session, f *file) (*reload.Version, error) {
	copies, err := ledger.WithBytes(s.tx, s.table, f.digest, f.version.Digest)
	if err != nil {
		return nil, err
	}
	for _, v := range slices.Backward(copies) {
		if !f.mayBe(v, true) {
			continue
		}
		if stands, err := f.stillStands(s, v); stands || err != nil {
			return v, err
		}
	}
	return grownFrom(s, f)
}

// stillStands reports whether a version with the file's bytes has not been overwritten, at the file's path or at its own.
// Otherwise the file goes by its rows; but an upgraded version's rows may not be comparable.
func (f *file) stillStands(s *session, v *reload.Version) (bool, error) {
	places := []*reload.Version{&f.version, v}
	if v.IsUpgraded() && f.IsAccessLog {
		places = nil
	} else if v.IsUpgraded() {
		places = places[:1]
	}
	for _, place := range places {
		later, err := s.log(nil).Overwritten(v.Source, place)
		if err != nil || later != nil && later.ID > v.ID && later.Digest != 0 {
			return false, err
		}
	}
	return true, nil
}

// mayBe reports whether the file can be a version's, if it has the same bytes or begins with them.
func (f *file) mayBe(v *reload.Version, whole bool) bool {
	if !f.version.SameScope(v.Scope) && !f.isRelabelled(v) {
		return false
	}
	isCopy := whole && f.options.Mode != api.Append && !f.version.IsToldApartFrom(v)
	return f.version.HasPathOf(v) || v.Rows >= enoughRows || f.IsAccessLog || isCopy ||
		!f.version.IsToldApartFrom(v) && v.Head == f.version.Head && history{}.HasMoved(v)
}

// isRelabelled reports whether a version's file is to be read anew, although its scope has changed: because its source's
// key set was edited, or because it is an upgraded log, whose lines cannot be compared.
func (f *file) isRelabelled(v *reload.Version) bool {
	edited := f.inUpdate && f.version.HasPathOf(v) && f.version.Name == v.Name && f.version.Filters == v.Filters && f.version.Sheet == v.Sheet
	return edited || f.IsAccessLog && v.IsUpgraded() && !f.version.Excludes(v.Scope)
}

// isAll reports whether the file has just a version's bytes.
func (f *file) isAll(v *reload.Version) bool {
	return v.Digest == f.digest || v.Digest == f.version.Digest
}

// readsAnew reports whether the file's flags are not those that a known version was read with.
func (f *file) readsAnew(v *reload.Version) bool {
	return !f.version.SameScope(v.Scope) || !v.IsUpgraded() && v.Reading != f.version.Reading
}

func grownFrom(s *session, f *file) (*reload.Version, error) {
	heads := []int64{f.version.Head}
	if s.hasUpgraded {
		// An earlier tally may have taken another line for the first row.
		var err error
		if heads, err = f.lineDigests(10_000); err != nil {
			return nil, err
		}
	}
	versions, err := ledger.Beginnings(s.tx, s.table, f.version.Path, slices.DeleteFunc(heads, func(head int64) bool { return head == 0 }))
	if err != nil {
		return nil, err
	}
	// mayBe comes second, since it may read the version's own file.
	beginnings, err := f.beginnings(versions)
	var found *reload.Version
	for _, v := range beginnings {
		if f.mayBe(v, false) {
			found = v
		}
	}
	lastHere := true
	for _, v := range slices.Backward(versions) {
		if err != nil || found != nil && found.ID >= v.ID {
			break
		}
		sameHead, here := slices.Contains(heads, v.Head), f.version.HasPathOf(v)
		if v.Size == 0 && v.IsUpgraded() && (sameHead || here && lastHere) && f.mayBe(v, false) {
			if err = measure(s, f, v, sameHead); v.Size != 0 {
				found = v
			}
		}
		lastHere = lastHere && (!here || !f.mayBe(v, false))
	}
	return found, err
}

// measure looks for the bytes of an upgraded version, whose length was not kept, at the start of the file.
// If they are there, it records their size and last line.
func measure(s *session, f *file, v *reload.Version, everyByte bool) error {
	size, err := f.sizeWith(v.Digest, false)
	if err == nil && size == 0 && everyByte {
		size, err = f.sizeWith(v.Digest, true)
	}
	if err != nil || size == 0 {
		return err
	}
	var beginning spool.Buffer
	var rows read.Spool
	defer beginning.Close()
	defer rows.Close()
	if err := f.unpacked(func(r *bufio.Reader) error { _, err := io.CopyN(&beginning, r, size); return err }); err != nil {
		return err
	}
	reading := f.reading
	reading.Input.Format = f.Format
	then, err := read.Read(&rows, io.NewSectionReader(&beginning, 0, size), f.table, reading)
	if input.IsFault(err) {
		return nil
	}
	var described reload.Version
	if err == nil {
		err = described.Describe(then.Rows, 0, then.Open && v.Unended != "")
	}
	if err == nil {
		v.Size, v.Unended = size, described.Unended
		v.LastLine, err = lastWholeLine(then)
	}
	if err != nil {
		return err
	}
	return ledger.SetBytes(s.tx, v)
}
