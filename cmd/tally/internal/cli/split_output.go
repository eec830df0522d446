package cli

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"runtime/debug"
	"strings"
	"time"

	"github.com/tally/tally/cmd/tally/internal/safefile"
	"github.com/tally/tally/store"
)

// resolveSplit notes whether the path asks for a file for each kiosk or type. It
// fails if that kind of name does not narrow one of some reports, whose parameters s fills.
func (o *outputOptions) resolveSplit(s store.Selection, reports ...store.Definition) error {
	for _, kind := range []string{"kiosk", "type"} {
		if !strings.Contains(o.Path, "{"+kind+"}") {
			continue
		}
		if o.split != "" {
			return badFlag("output", "takes {kiosk} or {type}, and not both", "")
		}
		o.split = kind
		for _, d := range reports {
			if d.Check(store.Selection{Params: s.Params, Since: "2000-01-01", Top: s.Top}, kind) != nil {
				return badFlag("output", "with {"+kind+"} does not apply to "+cmp.Or(d.Name, "this SQL"), "", way(kind, "", "must narrow the report"))
			}
		}
	}
	return nil
}

// writeEach writes the content for a selection or, if the output is split, for
// each name in it. The names are the groups of the report d. A split output
// makes its folders, since their names may not be known beforehand.
func (o *outputOptions) writeEach(ctx context.Context, a *app, database *store.Store, d store.Definition, s store.Selection,
	prepare func(*store.Reader, store.Selection) (content, error),
) error {
	// Most reports are over before collecting their garbage would pay.
	defer debug.SetGCPercent(debug.SetGCPercent(400))
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	limit := cmp.Or(o.timeLimit, math.MaxInt64)
	timer := time.AfterFunc(limit, func() {
		cancel(fail(nil, store.Problem{
			Cause:    fmt.Sprintf("the query did not end within %s", limit),
			Remedies: []store.Remedy{way("time-limit", "10m", "gives it longer")},
		}))
	})
	defer timer.Stop()
	err := database.Read(ctx, func(r *store.Reader) error {
		files, err := o.files(a, r, d, s)
		if err != nil {
			return err
		}
		for _, file := range files {
			timer.Reset(limit)
			write, err := prepare(r, file.selection)
			if err == nil && o.split != "" {
				err = makeFolderOf(file.path)
			}
			if err != nil {
				return err
			}
			if err := a.writeTo(ctx, file.path, write); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return cmp.Or(context.Cause(ctx), err)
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
func (o *outputOptions) files(a *app, r *store.Reader, d store.Definition, s store.Selection) (files []outputFile, err error) {
	if o.split == "" {
		return []outputFile{{o.Path, s}}, nil
	}
	ever := s
	ever.Since, ever.Until, ever.Period, ever.Compare = "", "", "", ""
	groups, err := r.Groups(d, ever, o.split)
	if err != nil {
		return nil, err
	}
	if len(groups) == 0 {
		a.warn(store.Problem{Cause: "no selected " + o.split + " has rows, so no file is written"})
	}
	var names []string
	for _, g := range groups {
		names = append(names, g.Label)
	}
	for i, name := range safefile.Names(names) {
		narrowed := groups[i].Selection
		narrowed.Since, narrowed.Until, narrowed.Period, narrowed.Compare = s.Since, s.Until, s.Period, s.Compare
		// A group's selection lacks the names of the other kind, which a dashboard's further reports may take.
		if o.split == "kiosk" {
			narrowed.Types = s.Types
		} else {
			narrowed.Kiosks = s.Kiosks
		}
		path := strings.ReplaceAll(o.Path, "{"+o.split+"}", name)
		if err := a.refuseOverwrite("output", path, o.inputs...); err != nil {
			return nil, err
		}
		files = append(files, outputFile{path, narrowed})
	}
	return files, nil
}
