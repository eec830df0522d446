package load

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/keep/forgotten"
	"github.com/tally/tally/store/internal/keep/ledger"
	"github.com/tally/tally/store/internal/tables"
)

// This file tells which of a source's files have changed since an update last read them. It does so by their stamps:
// the size, time, digest and settings that the ledger has of each.

const (
	// tick is the longest step in which a file system counts time. It is FAT's.
	tick = 2 * time.Second
	// clockSkew is how far a file server's clock may be ahead. A time beyond that was set on purpose, and will stay.
	clockSkew = time.Minute
)

// newDueFile stamps a file with what can be known without opening it.
func (u *updater) newDueFile(source api.Source, stamps map[string]ledger.Stamp) *dueFile {
	name := source.Name
	if relative, err := filepath.Rel(u.feed.Folder, name); err == nil {
		name = relative
	}
	name = filepath.ToSlash(name)
	options := optionsFor(source, u.feed.Options)
	stored := u.storedName(name, stamps)
	f := &dueFile{source: source, name: name, old: stamps[stored], listed: time.Now()}
	f.stamp = ledger.Stamp{
		Source: u.source, File: stored, Settings: digestOptions(u.feed.Table, options), Who: whoOf(options),
	}
	if info, err := os.Stat(source.Name); err == nil && info.Mode().IsRegular() {
		f.noteTime(info)
	}
	return f
}

// storedName returns the name under which a file has its stamp, if it has one.
func (u *updater) storedName(name string, stamps map[string]ledger.Stamp) string {
	if u.forgotten.HasAny() && stamps[forgotten.Mask(name)].IsOfForgotten() {
		return forgotten.Mask(name)
	}
	return u.forgotten.Path(name)
}

// whoOf returns the kiosk or runner that a file's path or keys give all its rows, or "".
func whoOf(o api.LoadOptions) string {
	for _, pair := range o.Set {
		field, value, _ := strings.Cut(pair, "=")
		if key := cell.Key(field); key == "kiosk" || key == "runner" {
			return cell.Tidy(value)
		}
	}
	return ""
}

// noteTime stamps the file's size and time.
func (f *dueFile) noteTime(info fs.FileInfo) {
	f.stamp.Size = info.Size()
	f.stamp.Modified = info.ModTime().UnixNano()
	if mayChangeUnnoticed(f.listed.Sub(info.ModTime())) {
		f.stamp.Modified = 0
	}
}

// mayChangeUnnoticed reports whether a file of some age could change again and keep its time.
func mayChangeUnnoticed(age time.Duration) bool { return -clockSkew < age && age < tick }

// looksUnchanged reports whether a file was stored, and has the size, time and settings that it had then.
func (f *dueFile) looksUnchanged() bool {
	hasSameTime := f.old.Modified != 0 && f.old.Modified == f.stamp.Modified
	return f.wasStoredAlike() && f.old.Size == f.stamp.Size && hasSameTime
}

// wasStoredAlike reports whether the file was good, and was read with the same settings.
func (f *dueFile) wasStoredAlike() bool {
	return f.old.Failure == "" && f.old.Settings == f.stamp.Settings
}

// hasStoredBytes reports whether the file has the bytes and settings that it was stored with.
func (f *dueFile) hasStoredBytes() bool {
	// A stamp from before format 9 has no settings. If the file had made no load, that stamp is the only record of its
	// bytes, so it still counts.
	isUpgraded := f.old.Failure == "" && f.old.Settings == 0 && f.old.FirstLoad == 0
	if !f.wasStoredAlike() && !isUpgraded {
		return false
	}
	if f.old.Size != f.stamp.Size || f.old.Size == 0 {
		return false
	}
	digest, err := digestFile(f.source.Name, f.old.Size)
	return err == nil && digest == f.old.Digest
}

// keepStamp gives the file its old stamp, with its present time and settings.
func (f *dueFile) keepStamp() {
	kept := f.old
	kept.Modified = f.stamp.Modified
	kept.Settings = f.stamp.Settings
	f.stamp = kept
}

// replaceStamp stores the file's stamp. The old one may have another name, if a runner was forgotten or let back in.
func (f *dueFile) replaceStamp(s *session) error {
	stamp, err := f.stampToStore(s)
	if err != nil {
		return err
	}
	if f.old.File != "" && f.old.File != stamp.File {
		if err := ledger.DeleteStamp(s.tx, f.old.Source, f.old.File); err != nil {
			return err
		}
	}
	return ledger.SetStamp(s.tx, stamp)
}

// stampToStore returns the file's stamp with no forgotten name in it. Of a forgotten runner's file it keeps only enough
// to show the next update that the file is unchanged.
func (f *dueFile) stampToStore(s *session) (ledger.Stamp, error) {
	stamp := f.stamp
	wasGivenToForgotten := s.table == tables.Diary && s.masker.List.Has(stamp.Who)
	isRemembered := func(sheet *file) bool { return !sheet.isForgotten }
	hadOnlyForgotten := f.files != nil && !slices.ContainsFunc(f.files, isRemembered)
	if wasGivenToForgotten || hadOnlyForgotten {
		stamp = ledger.Stamp{
			Source: stamp.Source, File: forgotten.Mask(f.name), Who: forgotten.Erased,
			Size: stamp.Size, Modified: stamp.Modified, Digest: stamp.Digest, Settings: stamp.Settings,
		}
	} else if !stamp.IsOfForgotten() {
		stamp.File = f.name
		s.masker.Spare(stamp.Who)
	}
	err := ledger.MaskStamp(s.masker, &stamp)
	return stamp, err
}
