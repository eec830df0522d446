package cli

import (
	"cmp"
	"context"
	"path/filepath"
	"strings"

	"github.com/tally/tally/cmd/tally/internal/safefile"
	"github.com/tally/tally/store"
)

// resolveSplit notes whether -o asks for a file for each kiosk or type.
func (o *outputOptions) resolveSplit() error {
	for _, kind := range []string{"kiosk", "type"} {
		if !strings.Contains(o.path, "{"+kind+"}") {
			continue
		}
		if o.split != "" {
			return pathError{usage("-o takes {kiosk} or {type}, and not both", "")}
		}
		o.split = kind
	}
	return nil
}

// cannotSplit is the error for a report that a kind of name does not narrow.
func cannotSplit(d store.Definition, kind string) error {
	return pathError{usage("-o with {"+kind+"} does not apply to "+cmp.Or(d.Name, "this SQL"), "it is for a report that takes --"+kind)}
}

// writeEach writes the content for a selection or, if the output is split, for
// each name in it. The names are the groups of the report d. A split output
// makes its folders, since their names may not be known beforehand.
func (o *outputOptions) writeEach(ctx context.Context, a *app, r *store.Reader, d store.Definition, s store.Selection,
	prepare func(store.Selection) (content, error),
) error {
	files, err := o.files(r, d, s)
	if err != nil {
		return err
	}
	if len(files) == 0 {
		a.warn(store.Problem{Cause: "no selected " + o.split + " has rows, so no file is written"})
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
		if o.split != "" {
			if err := makeFolder(filepath.Dir(file.path)); err != nil {
				return err
			}
		}
		if err := a.writeTo(ctx, file.path, write); err != nil {
			return err
		}
	}
	return nil
}

// outputFile is a file to write, and what it shows.
type outputFile struct {
	path      string
	selection store.Selection
}

// files returns the one file of an output or, if it is split, a file for each
// selected name that has ever had rows. A name with none in the period gets its
// file too, or the one from an earlier period would stay and look current.
func (o *outputOptions) files(r *store.Reader, d store.Definition, s store.Selection) ([]outputFile, error) {
	if o.split == "" {
		return []outputFile{{o.path, s}}, nil
	}
	ever := s
	ever.Since, ever.Until, ever.Period, ever.Compare = "", "", "", ""
	groups, err := r.Groups(d, ever, o.split)
	if err != nil {
		return nil, err
	}
	var names []string
	for _, g := range groups {
		names = append(names, g.Label)
	}
	files := make([]outputFile, len(groups))
	for i, name := range safefile.Names(names) {
		narrowed := groups[i].Selection
		narrowed.Since, narrowed.Until, narrowed.Period, narrowed.Compare = s.Since, s.Until, s.Period, s.Compare
		// A group's selection lacks the names of the other kind, which a dashboard's further reports may take.
		if o.split == "kiosk" {
			narrowed.Types = s.Types
		} else {
			narrowed.Kiosks = s.Kiosks
		}
		files[i] = outputFile{strings.ReplaceAll(o.path, "{"+o.split+"}", name), narrowed}
	}
	return files, nil
}
