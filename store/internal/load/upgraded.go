package load

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"iter"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/checked"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/keep/ledger"
	"github.com/tally/tally/store/internal/keep/reload"
	"github.com/tally/tally/store/internal/read"

	"github.com/tally/tally/store/internal/read/record"
	"github.com/tally/tally/store/internal/spool"
)

// This file recognises the files that were loaded before format 9, which are called upgraded. The ledger has a digest
// of each, but no length, and their rows may have been read in another way. Finding them takes reading files, so it
// cannot be done in keep.

// placesOfUpgraded returns the places for stillStands to look at, if the version is an upgraded one: only the file's
// own path, and none for an access log. Such a version should stand if it can, since its rows may have been read in
// another way than the file's.
func placesOfUpgraded(f *file) []*reload.Version {
	if f.IsAccessLog {
		return nil
	}
	return []*reload.Version{&f.version}
}

// mayBeUpgradedLog reports whether an access log may be an upgraded version that had other filters.
func mayBeUpgradedLog(f *file, v *reload.Version) bool {
	return f.IsAccessLog && v.IsUpgraded() && !f.version.Excludes(v.Scope)
}

// headsOfUpgraded digests the lines that an earlier release may have taken for the file's first row.
// That release counted the crawlers' requests, which can fill many lines before the first visit.
func headsOfUpgraded(f *file) ([]int64, error) {
	const mostLines = 10_000
	return lineDigests(f.content, 1, mostLines)
}

// grownFromUpgraded returns the latest upgraded candidate whose bytes the file begins with, if that came after the
// version that was already found. Otherwise it returns that.
func grownFromUpgraded(
	s *session, f *file, candidates []*reload.Version, heads []int64, found *reload.Version,
) (*reload.Version, error) {
	isLastAtPath := true
	for _, v := range slices.Backward(candidates) {
		if found != nil && found.ID >= v.ID {
			break
		}
		hasHead := slices.Contains(heads, v.Head)
		hasPath := f.version.HasPathOf(v) && hasScopeOf(f, v)
		isWorthMeasuring := hasHead || (hasPath && isLastAtPath)
		if hasPath {
			isLastAtPath = false
		}
		if v.Size != 0 || !v.IsUpgraded() || !isWorthMeasuring || !mayContinue(f, v, f.options.Mode) {
			continue
		}
		if err := measure(s, f, v, hasHead); err != nil || v.Size != 0 {
			return v, err
		}
	}
	return found, nil
}

// measure looks for an upgraded version's bytes at the start of the file. If they are there, it records their size
// and last line. It tries the end of each line and, if the first row is the version's, then every byte.
func measure(s *session, f *file, v *reload.Version, hasHead bool) error {
	size, err := sizeWithDigest(f.content, v.Digest, aroundLineEnd)
	if err == nil && size == 0 && hasHead {
		size, err = sizeWithDigest(f.content, v.Digest, byteByByte)
	}
	if err != nil || size == 0 {
		return err
	}

	var beginning spool.Buffer
	defer beginning.Close()
	err = f.unpacked(func(r *bufio.Reader) error {
		_, err := io.CopyN(&beginning, r, size)
		return err
	})
	if err != nil {
		return err
	}
	var rows read.Spool
	defer rows.Close()
	options := f.parsed
	options.Input.Format = f.Format
	then, err := read.Read(&rows, io.NewSectionReader(&beginning, 0, size), f.table, options)
	if record.IsFault(err) {
		return nil
	}
	if err != nil {
		return err
	}

	var described reload.Version
	if err := described.Describe(then.Rows, 0, then.Unended && v.Unended != ""); err != nil {
		return err
	}
	v.Size, v.Unended = size, described.Unended
	v.LastLine, err = lastWholeLine(then)
	if err != nil {
		return err
	}
	return ledger.SetBytes(s.tx, v)
}

func aroundLineEnd(line []byte) iter.Seq[[]byte] {
	text := bytes.TrimRight(line, "\r\n")
	return slices.Values([][]byte{text, line[len(text):]})
}

func byteByByte(line []byte) iter.Seq[[]byte] { return slices.Chunk(line, 1) }

// sizeWithDigest returns the size of the beginning of a file that has a digest, or 0.
// It tries the end of each piece that split makes of a line.
func sizeWithDigest(c content, digest int64, split func(line []byte) iter.Seq[[]byte]) (found int64, err error) {
	hash := xxh3.New()
	var size int64
	err = c.unpacked(func(r *bufio.Reader) error {
		for {
			line, err := r.ReadSlice('\n')
			for piece := range split(line) {
				_, _ = hash.Write(piece)
				size += int64(len(piece))
				if int64(hash.Sum64()) == digest {
					found = size
					return nil
				}
			}
			if err != nil && !errors.Is(err, bufio.ErrBufferFull) {
				return err
			}
		}
	})
	if errors.Is(err, io.EOF) {
		return 0, nil
	}
	return found, err
}

// takeAsUpgraded is for a file that cannot be read. If the database has just these bytes from before format 9,
// the file is known all the same: it becomes one with no rows, and the result is true.
func (r *reading) takeAsUpgraded(f *file) bool {
	if r.database == nil || r.options.Mode == api.Replace || r.options.Mode == api.Again {
		return false
	}
	var copies []*reload.Version
	// A database that cannot be read knows nothing.
	_ = r.database.Read(r.ctx, func(t *db.Tx) (err error) {
		copies, err = ledger.WithBytes(t, r.table, f.digests.onDisk, f.digests.unpacked)
		return err
	})
	for _, v := range copies {
		if v.IsUpgraded() && v.SameScope(f.scope()) {
			f.upgraded = v
			f.File = &read.File{Rows: &checked.Rows{Fields: r.table.Fields}}
			return true
		}
	}
	return false
}

// reportUpgraded completes the result of a file that takeAsUpgraded has recognised.
func reportUpgraded(s *session, f *file, result *api.Loaded) error {
	earlier, err := ledger.LastLoadOf(s.tx, []int64{f.upgraded.Export})
	result.Format = earlier.Format
	result.Known = f.upgraded.Rows
	result.Earlier = earlier.ID
	return err
}
