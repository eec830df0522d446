package load

import (
	"context"
	"errors"
	"io/fs"

	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/options"
	"github.com/tally/tally/store/internal/problem"
)

// Trial is what a Load would do.
type Trial struct {
	// Previews has an entry for each file that could be read.
	Previews []*Preview
	// Results has one for each file, unless the database does not exist or cannot
	// be written now. Its IDs are those that the loads would get.
	Results  []Result
	Warnings []problem.Problem
}

// Try is Load, rolled back. With an error it returns as much as was found before it.
func Try(ctx context.Context, database *db.DB, table string, inputs []Input, o options.Load) (trial Trial, err error) {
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
