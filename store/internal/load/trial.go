package load

import (
	"context"
	"errors"
	"io/fs"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/problem"
)

// Try is Load, rolled back. With an error it returns as much as was found before it.
func Try(
	ctx context.Context, database *db.DB, table string, sources []api.Source, o api.LoadOptions,
) (api.Trial, error) {
	var trial api.Trial
	r, err := newReading(ctx, database, table, o)
	if err != nil {
		return trial, err
	}
	defer r.close()
	if err := refuseDatabase(database, sources); err != nil {
		return trial, err
	}
	files, refusal := r.readAll(sources)
	var storeErr error
	if refusal == nil {
		trial.Results, storeErr = tryStoring(ctx, database, r, files)
	}
	// The previews come after that, since what the database holds may have a file read again.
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
	switch {
	case errors.Is(storeErr, fs.ErrPermission), errors.Is(storeErr, problem.ErrLocked):
		trial.Warnings = []problem.Problem{{
			Cause: "cannot tell what is new, since the database is locked or may not be written",
		}}
		return trial, nil
	case errors.Is(storeErr, problem.ErrNoData):
		return trial, nil
	}
	return trial, storeErr
}

func tryStoring(ctx context.Context, database *db.DB, r *reading, files []*file) ([]api.Loaded, error) {
	var results []api.Loaded
	store := func(t *db.Tx) error {
		return inSession(t, r.table, func(s *session) (err error) {
			s.explains = true
			results, err = r.storeAll(s, files)
			return err
		})
	}
	err := database.Try(ctx, store)
	// With no database, one file may still raise a question about another.
	if errors.Is(err, problem.ErrNoData) && len(files) > 1 {
		empty := database.Empty()
		defer empty.Close()
		err = empty.Write(ctx, db.Create, store)
	}
	return results, err
}
