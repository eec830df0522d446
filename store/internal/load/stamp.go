package load

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/keep/ledger"
	"github.com/tally/tally/store/internal/keep/reload"
)

// This file tells which of a source's files have changed since an update last read them.

// newItem stamps a file with what can be known without opening it.
func (u *updater) newItem(in Input) *item {
	key, o := in.Name, in.adding(u.feed.Options)
	if relative, err := filepath.Rel(u.feed.Folder, key); err == nil {
		key = relative
	}
	key = filepath.ToSlash(key)
	it := &item{input: in, old: u.stamps[key], listed: time.Now()}
	it.stamp = ledger.Stamp{Source: u.source, File: key, Settings: digestOptions(u.feed.Table, o), Who: whoOf(o)}
	if info, err := os.Stat(in.Name); err == nil && info.Mode().IsRegular() {
		it.noteTime(info)
	}
	return it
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

// tick is the longest step in which a file system counts time.
const tick = 2 * time.Second

// noteTime stamps the file's size and time. A time within a tick of now is left
// out, since the file could change again and keep it.
func (it *item) noteTime(info fs.FileInfo) {
	it.stamp.Size, it.stamp.Modified = info.Size(), info.ModTime().UnixNano()
	if age := it.listed.Sub(info.ModTime()); age < tick && age > -time.Minute {
		it.stamp.Modified = 0
	}
}

// looksUnchanged reports whether a file was stored, and has the size, time and settings that it had then.
func (it *item) looksUnchanged() bool {
	return it.wasStoredAlike() && it.old.Size == it.stamp.Size && it.old.Modified != 0 && it.old.Modified == it.stamp.Modified
}

// wasStoredAlike reports whether the file was good, and was read with the same settings.
func (it *item) wasStoredAlike() bool {
	return it.old.Failure == "" && it.old.Settings == it.stamp.Settings
}

// keepsStamp reports whether the file has the bytes that it was stored with. If so, it keeps the rest of its stamp.
func (it *item) keepsStamp() bool {
	old := it.old
	// An upgrade forgets the settings, and has no other record of the bytes of a file that made no load.
	isUpgraded := old.Failure == "" && old.Settings == 0 && old.FirstLoad == 0
	if !it.wasStoredAlike() && !isUpgraded || old.Size != it.stamp.Size || old.Size == 0 {
		return false
	}
	if digest, err := digestFile(it.input.Name, old.Size); err != nil || digest != old.Digest {
		return false
	}
	old.Modified, old.Settings = it.stamp.Modified, it.stamp.Settings
	it.stamp = old
	return true
}

// followMoves gives the source's earlier loads the paths that their files have now, if the whole folder has moved.
func (u *updater) followMoves(s *session) error {
	origins, err := ledger.Origins(s.tx, u.source)
	for _, o := range origins {
		path := filepath.FromSlash(o.File)
		if !filepath.IsAbs(path) {
			path = filepath.Join(u.feed.Folder, path)
		}
		if path = db.Absolute(path); path == o.Path || err != nil {
			continue
		}
		// A load that no update made of this file is its own only if it had the same place in a folder that is gone.
		if o.IsOwn || strings.HasSuffix(filepath.ToSlash(o.Path), "/"+o.File) && (history{}).IsGone(&reload.Version{Path: o.Path}) {
			err = ledger.Move(s.tx, s.table, o.Path, path)
		}
	}
	return err
}
