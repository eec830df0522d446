package load

import (
	"context"
	"errors"
	"io/fs"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/problem"
)

// Trial is what a Load would do.
type Trial struct {
	// Previews has an entry for each file that could be read.
	Previews []*Preview
	// Results has one for each file, unless the database cannot be written now, or
	// does not exist and there is just one. Its IDs are those that the loads would get.
	Results  []Result
	Warnings []problem.Problem
}

// Try is Load, rolled back. With an error it returns as much as was found before it.
func Try(ctx context.Context, database *db.DB, table string, inputs []Input, o api.LoadOptions) (trial Trial, err error) {
	r, err := newReader(ctx, database, table, o)
	if err != nil {
		return trial, err
	}
	defer r.close()
	if err := refuseDatabase(database, inputs); err != nil {
		return trial, err
	}
	files, refusal := r.readAll(inputs)
	for _, f := range files {
		p, err := preview(f, refusal == nil)
		if err != nil {
			return trial, err
		}
		trial.Previews = append(trial.Previews, p)
	}
	if refusal != nil {
		return trial, refusal
	}
	store := func(t *db.Tx) (err error) {
		trial.Results, err = storeAll(t, r.table, files)
		return err
	}
	err = database.Try(ctx, store)
	// With no database, one file may still raise a question about another.
	if errors.Is(err, problem.ErrNoData) && len(files) > 1 {
		empty := database.Empty()
		defer empty.Close()
		err = empty.Write(ctx, db.Create, store)
	}
	if errors.Is(err, fs.ErrPermission) || errors.Is(err, problem.ErrLocked) {
		trial.Warnings = []problem.Problem{{Cause: "cannot tell what is new, since the database is locked or may not be written"}}
		return trial, nil
	}
	if errors.Is(err, problem.ErrNoData) {
		return trial, nil
	}
	return trial, err
}
