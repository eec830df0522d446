package store

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
)

// Loaded says what became of one source.
type Loaded struct {
	File string
	// ID is the new load, or 0 if the file changed nothing.
	ID int64
	// Format is counted, csv, xlsx, json or log.
	Format string

	// Added counts the new rows, or a catalogue's entries. Known counts those
	// that earlier loads hold, the last of which is Earlier.
	Added, Known, Earlier int64
	// Bad counts the rows that SkipBad dropped, Filtered those that Where left
	// out, and Skipped a log's requests that are no visits.
	Bad, Filtered, Skipped int64
	// Completed is set if the file finished a line that an earlier load found cut off.
	Completed bool
	// Replaced lists the loads that Replace undid.
	Replaced []int64

	// Total counts the table's rows afterwards, and Unmatched the visits in it that match no page.
	Total, Unmatched int64
	Warnings         []Problem
}

// Load adds files to a table: flavors, sales, diary, pages or visits. It
// stores all of them or nothing, and creates the database if need be.
func (s *Store) Load(ctx context.Context, table string, sources []Source, options LoadOptions) ([]Loaded, error) {
	l, err := newLoader(ctx, table, options)
	if err != nil {
		return nil, err
	}
	defer l.close()
	for _, source := range sources {
		if source.Reader == nil && s.Owns(source.Name) {
			return nil, badOption(source.Name+" is the database itself", "name the database with --db, and the files to load after the table")
		}
	}
	files, err := l.stageAll(sources)
	if err != nil {
		return nil, err
	}
	intent, rows := create, int64(0)
	for _, f := range files {
		if rows += f.Count; rows > 100_000 {
			intent = createLarge
		}
	}
	var results []Loaded
	err = s.write(ctx, intent, func(t tx) error {
		w := &writer{loader: l, tx: t}
		results, err = w.storeAll(files)
		return err
	})
	if err != nil {
		return nil, err
	}
	return results, nil
}

// stageAll reads every source, so that one run names the faults of them all.
func (l *loader) stageAll(sources []Source) (files []*staged, err error) {
	refusal := &Error{Err: ErrBadInput}
	var header []byte
	for _, source := range sources {
		f, err := l.stage(source)
		if e, ok := errors.AsType[*Error](err); ok && errors.Is(err, ErrBadInput) {
			refusal.Problems = append(refusal.Problems, e.Problems...)
			continue
		} else if err != nil {
			return nil, err
		}
		if files = append(files, f); f.BadCount == 0 {
			continue
		}
		if !l.SkipBad {
			refusal.Problems = append(refusal.Problems, f.badRows("nothing was stored", "mend them, or store the rest with --skip-bad; --rejects FILE saves the bad ones")...)
		}
		if l.Rejects != nil {
			rejects := io.Reader(f.Rejects)
			if !bytes.Equal(header, f.RejectsHeader) {
				header, rejects = f.RejectsHeader, io.MultiReader(bytes.NewReader(f.RejectsHeader), rejects)
			}
			if _, err := io.Copy(l.Rejects, rejects); err != nil {
				return nil, err
			}
		}
	}
	if refusal.Problems != nil {
		return files, refusal
	}
	return files, nil
}

// badRows lists the first bad rows, and then sums them up.
func (f *staged) badRows(outcome, hint string) []Problem {
	summary := counted(f.BadCount, "bad row")
	if more := f.BadCount - int64(len(f.Bad)); more > 0 {
		summary += fmt.Sprintf(", %d more than are listed", more)
	}
	return append(problems(f.name, f.Bad...), Problem{File: f.name, Cause: summary + "; " + outcome, Hint: hint})
}

// result starts the account of a file from what reading it showed.
func (f *staged) result() Loaded {
	r := Loaded{File: f.name, Format: string(f.Format), Bad: f.BadCount, Filtered: f.Filtered, Skipped: f.Skipped}
	if r.Warnings = problems(f.name, f.Warnings...); f.BadCount > 0 {
		r.Warnings = slices.Concat(r.Warnings, f.badRows("skipped", ""))
	}
	return r
}
