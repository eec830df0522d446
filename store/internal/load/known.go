package load

import (
	"slices"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/keep/ledger"
	"github.com/tally/tally/store/internal/keep/match"
	"github.com/tally/tally/store/internal/keep/reload"
)

// This file knows a file by its bytes: "Known bytes" in docs/reloading.md.

// known returns the version that the file is, or has grown from, or nil. It may have been read with other flags.
func known(s *session, f *file, mode api.Mode) (*reload.Version, error) {
	copies, err := ledger.WithBytes(s.tx, s.table, f.digests.onDisk, f.digests.unpacked)
	if err != nil {
		return nil, err
	}
	for _, v := range slices.Backward(copies) {
		if !mayBeCopyOf(f, v, mode) {
			continue
		}
		if hasComeBack(f, v, copies) {
			return nil, nil
		}
		stands, err := stillStands(s, f, v)
		if stands || err != nil {
			return v, err
		}
	}
	return grownFrom(s, f)
}

// hasComeBack reports whether the file is at a version's path again, after it was loaded under another kiosk or runner
// at a path that it has since left. Its rows may have moved with it. copies are the versions that have its bytes.
func hasComeBack(f *file, v *reload.Version, copies []*reload.Version) bool {
	return f.version.HasPathOf(v) && slices.ContainsFunc(copies, func(later *reload.Version) bool {
		return later.ID > v.ID && later.Export == v.Export && later.Sets != v.Sets && hasMoved(later)
	})
}

// stillStands reports whether a version with the file's bytes has not been overwritten since, at the file's path or at
// its own. If it has, the bytes say nothing of what is stored, and the file must be compared by its rows.
func stillStands(s *session, f *file, v *reload.Version) (bool, error) {
	places := []*reload.Version{&f.version, v}
	if v.IsUpgraded() {
		places = placesOfUpgraded(f)
	}
	for _, place := range places {
		later, err := s.log(nil).Overwritten(v.Export, place)
		if err != nil {
			return false, err
		}
		if later != nil && later.ID > v.ID && later.Digest != 0 {
			return false, nil
		}
	}
	if f.version.HasPathOf(v) || v.IsUpgraded() {
		return true, nil
	}
	return keepsItsName(s, v)
}

// keepsItsName is false if a later version has moved a version's rows to another kiosk or runner.
func keepsItsName(s *session, v *reload.Version) (bool, error) {
	latest, err := s.log(nil).Of(v.Export, match.Span{})
	return err == nil && latest[0].Sets == v.Sets, err
}

// grownFrom returns the version that the file has grown from, or nil. That is the longest whose bytes it begins with,
// of those that it may continue.
func grownFrom(s *session, f *file) (found *reload.Version, err error) {
	heads := []int64{f.version.Head}
	if s.hasUpgraded {
		heads, err = headsOfUpgraded(f)
		if err != nil {
			return nil, err
		}
	}
	heads = slices.DeleteFunc(heads, func(head int64) bool { return head == 0 })
	candidates, err := ledger.Beginnings(s.tx, s.table, f.version.Path, heads)
	if err != nil {
		return nil, err
	}
	begun, err := beginnings(f.content, f.version.Size, candidates)
	if err != nil {
		return nil, err
	}
	for _, v := range begun {
		keepsName, err := keepsItsName(s, v)
		if err != nil {
			return nil, err
		}
		if keepsName && mayContinue(f, v, f.options.Mode) {
			found = v
		}
	}
	if !s.hasUpgraded {
		return found, nil
	}
	return grownFromUpgraded(s, f, candidates, heads, found)
}

// mayBeCopyOf reports whether a file that has all of a version's bytes is that version.
func mayBeCopyOf(f *file, v *reload.Version, mode api.Mode) bool {
	isToldApart := mode == api.Append || f.version.IsToldApartFrom(v)
	if hasScopeOf(f, v) && !isToldApart {
		return true
	}
	return mayContinue(f, v, mode)
}

// mayContinue reports whether a file that begins with a version's bytes is that version, grown.
// Two short files can begin alike by chance.
func mayContinue(f *file, v *reload.Version, mode api.Mode) bool {
	switch {
	case !hasScopeOf(f, v):
		return false
	case f.version.HasPathOf(v), v.Rows >= reload.EnoughRows, mayBeUpgradedLog(f, v):
		return true
	case f.version.IsToldApartFrom(v), v.Head != f.version.Head:
		return false
	}
	// A copy that was taken a moment ago is the beginning of its original, unless the user says that it is none.
	return hasMoved(v) || mode != api.Append && beginsWith(v.Path, &f.version)
}

// hasScopeOf reports whether a file is read with a version's --set, --where, --sheet and --site, or is to take its
// place although they differ.
func hasScopeOf(f *file, v *reload.Version) bool {
	isSameFileOfSource := f.inUpdate && f.version.HasPathOf(v) && f.version.Source == v.Source
	onlySetWasEdited := isSameFileOfSource && f.version.Filters == v.Filters && f.version.Sheet == v.Sheet
	return f.version.SameScope(v.Scope) || onlySetWasEdited || correctsSite(f, v) || mayBeUpgradedLog(f, v)
}

// correctsSite reports whether a file with a version's bytes is that same file, loaded with another --site. At another
// path only an access log is, since two sites may well have equal tables of pages or views.
func correctsSite(f *file, v *reload.Version) bool {
	withItsSite := f.version.Scope
	withItsSite.Site = v.Site
	isSameFile := f.version.HasPathOf(v) || v.IsAccessLog
	return isSameFile && f.version.Site != v.Site && withItsSite.SameScope(v.Scope)
}

// readsAnew reports whether a file's flags are not those that a known version was read with, or a proof has
// since taken the place of its guess.
func readsAnew(f *file, v *reload.Version) bool {
	// An upgraded version's other flags are not known.
	flagsDiffer := !v.IsUpgraded() && v.Reading != f.version.Reading
	return flagsDiffer || !f.version.SameScope(v.Scope) || learntOfRefunds(f, v)
}
