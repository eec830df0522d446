package load

import (
	"context"
	"io"
	"maps"
	"slices"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/checked"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/keep/forgotten"
	"github.com/tally/tally/store/internal/keep/ledger"
	"github.com/tally/tally/store/internal/read"
	"github.com/tally/tally/store/internal/tables"
)

// This file has a load pass over the rows and files of forgotten runners.
//
// A shared file is read whole, so that it is understood as it always was, and the rows are left out afterwards.

// forgottenIn returns the runners whose rows are to be left out of a table. With no database to ask, there are none.
func forgottenIn(ctx context.Context, database *db.DB, table *tables.Table) (list forgotten.List) {
	if database == nil || table != tables.Diary {
		return list
	}
	// The load reads the list again once it has the lock, and says then what is wrong with the database.
	_ = database.ReadAsItIs(ctx, func(t *db.Tx, _ int) (err error) {
		list, err = forgotten.Read(t)
		return t.Trusted(err)
	})
	return list
}

// passOver marks the file as having only a forgotten runner's rows, and drops its rows and warnings.
func (f *file) passOver() {
	f.isForgotten = true
	f.File = &read.File{Rows: &checked.Rows{Fields: f.table.Fields}}
	f.version.Undated = 0
}

// passOverUnread is passOver for a file that its flags give to a forgotten runner.
func (f *file) passOverUnread(source api.Source) {
	f.passOver()
	if source.Reader != nil {
		// The program that writes to a pipe would fail if nobody read it.
		_, _ = io.Copy(io.Discard, source.Reader)
	}
}

// runnerAt returns the runner of a row in a batch of the file's.
func (f *file) runnerAt(b *checked.Batch, row int) string {
	return b.Columns[tables.IndexOf(f.Fields, tables.Who)].Text(tables.Name, row)
}

// leaveOutForgotten takes the rows of forgotten runners out of the file and its version. It returns the other runners.
func (f *file) leaveOutForgotten(list forgotten.List) (others []string, err error) {
	if f.table != tables.Diary || !list.HasAny() {
		return nil, nil
	}
	runners, err := f.spellings(tables.Who)
	if err != nil {
		return nil, err
	}
	isForgotten := map[string]bool{}
	for _, name := range runners {
		if list.Has(name) {
			isForgotten[name] = true
		} else {
			others = append(others, name)
		}
	}
	switch {
	case len(isForgotten) == 0:
		return others, nil
	case others == nil && f.BadCount == 0:
		f.passOver()
		return nil, nil
	}
	lacks := ledger.LacksOf(slices.Collect(maps.Keys(isForgotten)))
	f.version.Lacks = ledger.ParseLacks(f.version.Lacks).With(lacks).String()
	return others, f.keepOnly(func(b *checked.Batch, row int) bool { return !isForgotten[f.runnerAt(b, row)] })
}

// keepOnly narrows the file to some of its rows. Its version keeps its span: it still has the last word on that time.
func (f *file) keepOnly(isKept func(b *checked.Batch, row int) bool) (err error) {
	var isLastKept bool
	f.Rows, err = f.Where(f.narrowed, func(b *checked.Batch, row int) bool {
		isLastKept = isKept(b, row)
		return isLastKept
	})
	if err != nil {
		return err
	}
	f.Unended = f.Unended && isLastKept
	span := f.version.Span
	err = f.version.Describe(f.Rows, 0, f.Unended)
	f.version.Span = span
	return err
}

// hideForgotten leaves no forgotten name in what will be stored of a file: its rows, its path and its flags.
func (s *session) hideForgotten(f *file) error {
	others, err := f.leaveOutForgotten(s.masker.List)
	if err != nil || f.isForgotten {
		return err
	}
	s.masker.Spare(append(others, whoOf(f.options))...)
	return ledger.MaskVersion(s.masker, &f.version)
}
