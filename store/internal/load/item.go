package load

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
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
	// listed is a time before it was read.
	listed time.Time

	// file is nil unless it has been staged, and outcome unless there is something to tell.
	file    *file
	outcome *Outcome
}

// newItem stamps a file with what can be known without opening it.
func newItem(feed Feed, in Input) *item {
	options := feed.Options.with(in)
	it := &item{input: in, key: keyOf(feed.Folder, in.Name), listed: time.Now()}
	it.stamp.Settings, it.stamp.Who = settingsOf(feed.Table, options), whoOf(options)
	if info, err := os.Stat(in.Name); err == nil && info.Mode().IsRegular() {
		it.noteTime(info)
	}
	return it
}

// looksUnchanged reports whether a file was stored, and has the size, time and settings that it had then.
func (it *item) looksUnchanged(old ledger.Stamp) bool {
	return it.wasStoredAlike(old) && old.Size == it.stamp.Size && old.Modified != 0 && old.Modified == it.stamp.Modified
}

// wasStoredAlike reports whether a stamp is that of a good file, read with the same settings.
func (it *item) wasStoredAlike(old ledger.Stamp) bool {
	return old.Failure == "" && old.Settings == it.stamp.Settings
}

func keyOf(folder, path string) string {
	if relative, err := filepath.Rel(folder, path); err == nil {
		path = relative
	}
	return filepath.ToSlash(path)
}

// settingsOf digests all that decides how a file is read. An option that has its zero
// value makes no difference, so a tally that knows more options has the same digests.
func settingsOf(table string, o Options) uint64 {
	settings, _ := json.Marshal(o)
	var fields map[string]json.RawMessage
	_ = json.Unmarshal(settings, &fields)
	maps.DeleteFunc(fields, func(_ string, value json.RawMessage) bool {
		return slices.Contains([]string{`""`, "0", "false", "null", "[]"}, string(value))
	})
	return xxh3.HashString(fmt.Sprintf("%s %s", table, fields))
}

// whoOf returns the kiosk or runner that a file's path or keys give all its rows, or "".
func whoOf(o Options) string {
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

// hasSameBytes reports whether only the file's time has changed since it was stored. If so, it keeps the rest of its stamp.
func (it *item) hasSameBytes(old ledger.Stamp) bool {
	if !it.wasStoredAlike(old) || old.Size != it.stamp.Size || old.Size == 0 {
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
	if f.Format != input.Site || !it.wasStoredAlike(old) || old.Bytes != f.digest {
		return false
	}
	it.stamp = old
	return true
}

// stampAsRead stamps the file as it was when it was staged.
func (it *item) stampAsRead() {
	it.stamp.Bytes, it.stamp.Records = it.file.digest, it.file.Count
	if it.file.info != nil {
		it.noteTime(it.file.info)
	}
}

// refuse makes an error the outcome, and stamps the file with its first cause.
func (it *item) refuse(err error) {
	first := problem.Problem{Cause: fmt.Sprint(err)}
	if e, ok := errors.AsType[*problem.Error](err); ok {
		first = e.Problems[0]
		for i := range e.Problems {
			e.Problems[i].File = cmp.Or(e.Problems[i].File, it.input.Name)
		}
	}
	it.outcome = &Outcome{Result{File: it.input.Name}, err}
	it.stamp.Failure = first.Cause
	if first.Line > 0 {
		it.stamp.Failure = fmt.Sprintf("line %d: %s", first.Line, first.Cause)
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
