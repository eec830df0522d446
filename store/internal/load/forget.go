package load

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/keep/forgotten"
	"github.com/tally/tally/store/internal/keep/ledger"
	"github.com/tally/tally/store/internal/keep/names"
	"github.com/tally/tally/store/internal/tables"
	"github.com/tally/tally/store/problem"
)

// This file erases a runner, and lets one load again. forgotten_rows.go is what loads do in between.

// Forget erases a runner. If the rows are erased, but their bytes could not all be removed from the file, it returns
// both the result and an error.
func Forget(ctx context.Context, database *db.DB, name string) (api.Forgotten, error) {
	var result api.Forgotten
	err := database.Write(ctx, db.Existing, func(t *db.Tx) error {
		return inSession(t, tables.Diary, func(s *session) (err error) {
			result, err = forget(s, name)
			return err
		})
	})
	if err != nil {
		return api.Forgotten{}, err
	}
	if err := database.Scrub(ctx); err != nil {
		return result, unfinished(err)
	}
	return result, nil
}

func forget(s *session, name string) (result api.Forgotten, err error) {
	result.Names, err = namesOfPerson(s, name)
	if err != nil {
		return result, err
	}
	if err := forgotten.Add(s.tx, result.Names); err != nil {
		return result, err
	}
	result.Rows, err = s.log(s.table.Fields).Erase(result.Names)
	if err != nil {
		return result, err
	}
	// The session's own masker is from before the names were forgotten.
	masker, err := newMasker(s.tx)
	if err != nil {
		return result, err
	}
	if err := names.RemoveRulesOf(s.tx, result.Names, masker.Reveals); err != nil {
		return result, err
	}
	if err := ledger.MaskTexts(s.tx, masker); err != nil {
		return result, err
	}
	result.Spared, err = sparedPaths(s.tx, masker)
	return result, err
}

// namesOfPerson returns a runner's name and its aliases. It fails if the database has never had the name.
func namesOfPerson(s *session, name string) ([]string, error) {
	inRows, err := names.InUse(s.tx, names.Runner)
	if err != nil {
		return nil, err
	}
	if err := refuseGroup(s.tx, name, inRows); err != nil {
		return nil, err
	}
	inLedger, err := ledger.Runners(s.tx)
	if err != nil {
		return nil, err
	}
	known := slices.Concat(inRows, slices.DeleteFunc(inLedger, forgotten.IsMask))
	// A second run finishes the work of the first.
	if s.masker.List.Has(name) {
		known = append(known, name)
	}
	person, err := names.OfPerson(s.tx, name, known)
	if err != nil || person != nil {
		return person, err
	}
	const hint = "`tally names runner` lists them"
	if strings.Contains(name, "*") {
		return nil, problem.BadOption("forget takes one runner's name, and no pattern", hint)
	}
	return nil, problem.BadOption(fmt.Sprintf("no runner is named %q, so nothing was erased", name), hint)
}

// refuseGroup fails if a runner's alias may stand for a team, whose other members would be erased too.
func refuseGroup(t *db.Tx, name string, inRows []string) error {
	target, other, err := names.SharedTarget(t, name, inRows)
	if err != nil || target == "" {
		return err
	}
	return problem.BadOption(
		fmt.Sprintf("%q counts as %q, and so does %q; nothing was erased, since they may be different people",
			name, target, other),
		fmt.Sprintf("if they are one person, forget %q; if not, first remove the alias of %q", target, name))
}

// sparedPaths returns the paths of loads in which a forgotten name's words are there for another reason.
func sparedPaths(t *db.Tx, masker *forgotten.Masker) (paths []string, err error) {
	loads, err := ledger.Loads(t)
	for _, load := range loads {
		paths = append(paths, load.File)
	}
	slices.Sort(paths)
	return slices.DeleteFunc(slices.Compact(paths), func(path string) bool { return !masker.Mentions(path) }), err
}

// unfinished is the error for old bytes that are left in the file.
func unfinished(err error) error {
	p := problem.Problem{
		Cause: "the runner is erased from the tables, but the name may remain in old bytes: " + err.Error(),
		Hint:  "run the same command again to finish; it needs free space for two copies of the database",
	}
	if errors.Is(err, problem.ErrLocked) {
		p.Cause = "the runner is erased from the tables, but the name remains in the database's old bytes, " +
			"since another program is still using them"
		p.Hint = "once that program has ended, run the same command again to finish"
	}
	return problem.Fail(err, p)
}

// RemoveForgotten lets a forgotten runner load again, under each of the names that were erased together.
func RemoveForgotten(ctx context.Context, database *db.DB, name string) error {
	return database.Write(ctx, db.Existing, func(t *db.Tx) error {
		removed, err := forgotten.Remove(t, name)
		if err != nil {
			return err
		}
		if removed == 0 {
			return problem.BadOption(fmt.Sprintf("no runner named %q is forgotten", name), "")
		}
		return ledger.RereadLacking(t)
	})
}

// newMasker returns a Masker that spares the names in use.
func newMasker(t *db.Tx) (*forgotten.Masker, error) {
	masker, err := forgotten.NewMasker(t)
	if err != nil || !masker.List.HasAny() {
		return masker, err
	}
	inUse, err := names.InUse(t, names.Kiosk, names.Flavor, names.Runner, names.Type)
	masker.Spare(inUse...)
	return masker, err
}
