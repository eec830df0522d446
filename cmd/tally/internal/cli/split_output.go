package cli

import (
	"context"
	"io"
	"slices"
	"strings"

	"github.com/tally/tally/cmd/tally/internal/safefile"
	"github.com/tally/tally/store"
)

// This file is -o with {kiosk} or {type} in it: a file for each name.

// splitKind returns the kind of name that an output's path has a place for, or "".
func splitKind(path string) (string, error) {
	kinds := slices.DeleteFunc([]string{"kiosk", "type"}, func(kind string) bool { return !strings.Contains(path, "{"+kind+"}") })
	if len(kinds) > 1 {
		return "", usage("-o takes {kiosk} or {type}, and not both", "")
	}
	return strings.Join(kinds, ""), nil
}

// splitFile is one name's file.
type splitFile struct {
	path      string
	selection store.Selection
}

// splitFiles returns a file for each selected name that has ever had rows. A name with none in the
// period gets its file too, or the one from an earlier period would stay and look current.
func splitFiles(r *store.Reader, d store.Definition, s store.Selection, kind, path string) ([]splitFile, error) {
	ever := s
	ever.Since, ever.Until, ever.Period, ever.Compare = "", "", "", ""
	groups, err := r.Groups(d, ever, kind)
	if err != nil {
		return nil, err
	}
	var names []string
	for _, g := range groups {
		names = append(names, g.Label)
	}
	files := make([]splitFile, len(groups))
	for i, name := range safefile.Names(names) {
		narrowed := groups[i].Selection
		narrowed.Since, narrowed.Until, narrowed.Period, narrowed.Compare = s.Since, s.Until, s.Period, s.Compare
		if kind == "kiosk" {
			narrowed.Types = s.Types
		} else {
			narrowed.Kiosks = s.Kiosks
		}
		files[i] = splitFile{strings.ReplaceAll(path, "{"+kind+"}", name), narrowed}
	}
	return files, nil
}

// writeEach writes an output: to one file or standard output, or to a file for each name if its path has a place for one.
// d is a report whose groups are those names. prepare returns what writes a selection's output.
func (a *app) writeEach(ctx context.Context, r *store.Reader, o *outputOptions, d store.Definition, s store.Selection,
	prepare func(store.Selection) (func(io.Writer) error, error),
) error {
	kind, err := splitKind(o.path)
	if err != nil {
		return err
	}
	files := []splitFile{{o.path, s}}
	if kind != "" {
		files, err = splitFiles(r, d, s, kind, o.path)
		if err != nil {
			return err
		}
	}
	if len(files) == 0 {
		a.warn(store.Problem{Cause: "no selected " + kind + " has rows, so no file is written"})
	}
	for _, file := range files {
		if err := a.refuseOverwrite("-o", file.path, o.inputs...); err != nil {
			return err
		}
	}
	for _, file := range files {
		write, err := prepare(file.selection)
		if err != nil {
			return err
		}
		if err := o.makeFolder(file.path, kind); err != nil {
			return err
		}
		if err := a.writeTo(ctx, file.path, write); err != nil {
			return err
		}
	}
	return nil
}
