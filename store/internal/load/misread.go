package load

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/input"
	"github.com/tally/tally/store/internal/ledger"
	"github.com/tally/tally/store/internal/overlap"
	"github.com/tally/tally/store/internal/stage"
)

// This file reads for overlap/misread.go, which knows the files that the first release misread.
// A file that is now refused never gets as far as overlap, so excuse deals with that here.

// flagKind says what the file's flags could have done to its reading.
func (f *file) flagKind() overlap.FlagKind {
	o := f.reading
	hasNewWebFlags := o.Web != stage.Web{KeepQuery: o.Web.KeepQuery}
	changesValues := len(o.Columns.Map)+len(o.Units)+len(o.Missing) > 0 || o.Decimal != 0 || o.DateOrder != 0 || o.Web.KeepQuery
	switch {
	case hasNewWebFlags || o.Zone != nil || len(o.Columns.Fill)+len(o.Columns.Refunds) > 0:
		return overlap.NewFlags
	case changesValues && f.Format != input.XLSX:
		return overlap.ValueFlags
	}
	return overlap.PlainFlags
}

// PrefixWith is part of overlap.Content.
func (f *file) PrefixWith(digest uint64) (found *overlap.Prefix, err error) {
	if f.Gzipped || f.Format == input.XLSX {
		return nil, nil
	}
	err = f.reopen(func(content *io.SectionReader) error {
		size, err := sizeOfPrefix(content, digest)
		if size == 0 || err != nil {
			return err
		}
		var rows stage.Spool
		defer rows.Close()
		prefix, err := stage.Read(&rows, io.NewSectionReader(content, 0, size), f.table, f.reading)
		if _, unreadable := errors.AsType[*input.Error](err); unreadable {
			return nil
		}
		if err == nil && prefix.Count <= f.Count {
			found = &overlap.Prefix{Records: prefix.Count, FormerSum: prefix.FormerSum}
		}
		return err
	})
	return found, err
}

// sizeOfPrefix returns the size of the first lines that have a digest, with or without their last line end, or 0.
func sizeOfPrefix(content *io.SectionReader, digest uint64) (size int64, err error) {
	lines, hash := bufio.NewReaderSize(io.NewSectionReader(content, 0, content.Size()), 1<<16), xxh3.New()
	for {
		line, err := lines.ReadSlice('\n')
		text := bytes.TrimRight(line, "\r\n")
		for _, part := range [][]byte{text, line[len(text):]} {
			_, _ = hash.Write(part)
			size += int64(len(part))
			if hash.Sum64() == digest {
				return size, nil
			}
		}
		if errors.Is(err, io.EOF) {
			return 0, nil
		}
		if err != nil && !errors.Is(err, bufio.ErrBufferFull) {
			return 0, err
		}
	}
}

// excuse reports whether the first release loaded just these bytes, and overlooked the faults
// that have now been found. If so, it makes the file an empty one with a warning.
func (r *reader) excuse(f *file, faults ...input.Error) bool {
	if r.database == nil || f.mode == Replace || f.mode == Again {
		return false
	}
	if slices.ContainsFunc(faults, func(e input.Error) bool { return !e.Overlooked }) {
		return false
	}
	// A database that cannot be read excuses nothing.
	_ = r.database.Read(r.ctx, func(t *db.Tx) (err error) {
		f.excused, err = ledger.FindFormer(t, r.table, f.digest, f.flags())
		return err
	})
	if f.excused == nil {
		return false
	}
	f.File, _ = stage.Read(&r.rows, io.NewSectionReader(bytes.NewReader(nil), 0, 0), r.table, stage.Options{})
	f.Format, f.Warnings = input.Format(f.excused.Format), []input.Error{faults[0]}
	f.Warnings[0].Cause += fmt.Sprintf("; an earlier tally overlooked that in load %d, whose rows stand until --replace", f.excused.ID)
	return true
}
