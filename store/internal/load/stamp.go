package load

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/zeebo/xxh3"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/input"
	"github.com/tally/tally/store/internal/ledger"
	"github.com/tally/tally/store/internal/problem"
)

// This file tells which of a source's files have changed since an update last read them.

// item is a file that an update has to look into.
type item struct {
	input Input
	// key is its path from the feed's folder.
	key   string
	stamp ledger.Stamp
	// seen is when it was last known not to have been read yet.
	seen time.Time

	// file is nil unless it has been staged, and outcome unless there is something to tell.
	file    *file
	outcome *Outcome
}

// due returns the files that are new, changed or refused, and the keys of those that are gone.
func (u *updater) due() (due []*item, gone []string) {
	present := map[string]bool{}
	for _, in := range u.feed.Inputs {
		it := &item{input: in, key: keyOf(u.feed.Folder, in.Name), seen: time.Now()}
		it.stamp.Settings, it.stamp.Who = settingsOf(u.feed.Table, u.feed.Options, in), whoOf(u.feed.Options, in)
		if present[it.key] {
			continue
		}
		present[it.key] = true
		info, err := os.Stat(in.Name)
		if err == nil && info.Mode().IsRegular() {
			it.noteTime(info)
		}
		old := u.stamps[it.key]
		if old.Failure != "" || old.Modified == 0 || old.Modified != it.stamp.Modified || old.Size != it.stamp.Size || old.Settings != it.stamp.Settings {
			due = append(due, it)
		}
	}
	for key := range u.stamps {
		if !present[key] {
			gone = append(gone, key)
		}
	}
	return due, gone
}

func keyOf(folder, path string) string {
	if relative, err := filepath.Rel(folder, path); err == nil {
		path = relative
	}
	return filepath.ToSlash(path)
}

// settingsOf digests all that decides how a file is read. An option that has its zero
// value makes no difference, so a tally that knows more options has the same digests.
func settingsOf(table string, o Options, in Input) uint64 {
	o.Set = slices.Concat(o.Set, in.sets())
	settings, _ := json.Marshal(o)
	var fields map[string]json.RawMessage
	_ = json.Unmarshal(settings, &fields)
	maps.DeleteFunc(fields, func(_ string, value json.RawMessage) bool {
		return slices.Contains([]string{`""`, "0", "false", "null", "[]"}, string(value))
	})
	return xxh3.HashString(fmt.Sprintf("%s %s", table, fields))
}

// whoOf returns the kiosk or runner that a file's path or keys give all its rows, or "".
func whoOf(o Options, in Input) string {
	for _, pair := range slices.Concat(o.Set, in.sets()) {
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
	if age := it.seen.Sub(info.ModTime()); age < tick && age > -time.Minute {
		it.stamp.Modified = 0
	}
}

// hasSameBytes reports whether only the file's time has changed since it was stored. If so, it keeps the rest of its stamp.
func (it *item) hasSameBytes(old ledger.Stamp) bool {
	if old.Failure != "" || old.Size != it.stamp.Size || old.Settings != it.stamp.Settings || old.Size == 0 {
		return false
	}
	if digest, err := digestFile(it.input.Name, old.Size); err != nil || digest != old.Bytes {
		return false
	}
	old.Modified = it.stamp.Modified
	it.stamp = old
	return true
}

// listsSamePages is hasSameBytes for a site's folder, whose own time tells nothing of the pages in it.
func (it *item) listsSamePages(f *file, old ledger.Stamp) bool {
	if f.Format != input.Site || old.Failure != "" || old.Settings != it.stamp.Settings || old.Bytes != f.digest {
		return false
	}
	it.stamp = old
	return true
}

// digestFile digests the first bytes of a file.
func digestFile(path string, size int64) (uint64, error) {
	file, err := os.Open(path)
	if err != nil {
		return 0, err
	}
	defer file.Close()
	digest := xxh3.New()
	_, err = io.Copy(digest, io.LimitReader(file, size))
	return digest.Sum64(), err
}

// stampAsRead stamps the file as it was when it was staged.
func (it *item) stampAsRead() {
	it.stamp.Bytes, it.stamp.Records = it.file.digest, it.file.Count
	if it.file.info != nil && it.file.info.Mode().IsRegular() {
		it.noteTime(it.file.info)
	}
}

func (it *item) refuse(err error) {
	failure := problem.Problem{Cause: fmt.Sprint(err)}
	if e, ok := errors.AsType[*problem.Error](err); ok {
		failure = e.Problems[0]
		for i := range e.Problems {
			e.Problems[i].File = cmp.Or(e.Problems[i].File, it.input.Name)
		}
	}
	it.outcome, it.stamp.Failure = &Outcome{Result{File: it.input.Name}, err}, failure.Cause
	if failure.Line > 0 {
		it.stamp.Failure = fmt.Sprintf("line %d: %s", failure.Line, failure.Cause)
	}
}

// keepLoadsOf has a refused file's stamp remember what the file brought while it was good.
func (it *item) keepLoadsOf(old ledger.Stamp) {
	it.stamp.Load, it.stamp.FirstLoad, it.stamp.LastLoad = old.Load, old.FirstLoad, old.LastLoad
}

// refreshesUpTo returns the last day of a file that is to be refreshed, or 0.
func (it *item) refreshesUpTo() cell.Day {
	if it.file == nil || it.file.mode != Refresh {
		return 0
	}
	return it.file.Span.Last
}
