package load

import (
	"context"
	"errors"
	"io/fs"

	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/problem"
)

// Trial is what loading some files would do. store.Trial documents it.
type Trial struct {
	Previews []*Preview
	Results  []Result
	Warnings []problem.Problem
}

// Try is Load, rolled back. With an error it returns as much as was found before it.
func Try(ctx context.Context, database *db.DB, table string, inputs []Input, options Options) (trial Trial, err error) {
	r, err := newReader(ctx, database, table, options)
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
	err = database.Try(ctx, func(t *db.Tx) (err error) {
		trial.Results, err = storeAll(t, r.table, files)
		return err
	})
	if errors.Is(err, fs.ErrPermission) || errors.Is(err, problem.ErrLocked) {
		trial.Warnings = []problem.Problem{{Cause: "cannot tell what is new, since the database is locked or may not be written"}}
		return trial, nil
	}
	if errors.Is(err, problem.ErrNoData) {
		return trial, nil
	}
	return trial, err
}
