package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"runtime/debug"
	"strings"
	"time"

	"github.com/tally/tally/cmd/tally/internal/cli/option"
	"github.com/tally/tally/cmd/tally/internal/paths"
	"github.com/tally/tally/cmd/tally/internal/project/pattern"
	"github.com/tally/tally/cmd/tally/internal/safefile"
	"github.com/tally/tally/cmd/tally/internal/show"
	"github.com/tally/tally/store"
)

// reportGCPercent makes the garbage collector run less often. Most reports are over before it would pay.
const reportGCPercent = 400

// content writes an output, to a file or to standard output.
type content func(io.Writer) error

func textContent(text string) content {
	return func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	}
}

// destination is where an output goes, and in what format.
type destination struct {
	app *app
	// path is empty for standard output.
	path   string
	format show.Format
	// inputs are the FILE arguments that the output must not take the place of.
	inputs []string
	// split has words if there is a file for each name or period. Their paths are then template, from folder.
	split            option.Split
	folder, template string
	// timeLimit, unless it is 0, is how long writeEach may take over one file.
	timeLimit time.Duration
	// isOfUpdate is set if it is one of the outputs of tally.toml.
	isOfUpdate bool
	// earlier are the files that updates have written for it. They are written again if their period has lost its rows.
	earlier []pattern.Match
	// written lists the files that writeEach has written, if there is one for each name or period.
	written []string
}

// newListDestination is newDestination for a table that is no report, and so cannot be split.
func newListDestination(a *app, flags option.Output, inputs []string) (*destination, error) {
	to, err := newDestination(a, flags, show.TextFormat.Name, inputs)
	if err == nil && to.isSplit() {
		cause := "with {" + to.split.Words()[0] + "} is only for a report or the dashboard"
		return nil, option.Bad("output", cause, "name one file")
	}
	return to, err
}

// newDestination checks the flags, before any work is done. usualFormat is the format unless a flag asks for
// another, and inputs are the FILE arguments that the command reads.
func newDestination(a *app, flags option.Output, usualFormat string, inputs []string) (*destination, error) {
	split, err := option.SplitOf(flags.Path)
	if err != nil {
		return nil, err
	}
	d := &destination{app: a, inputs: inputs, split: split, folder: flags.Folder, template: flags.Path}
	if flags.Path != standardStream {
		d.path = d.inFolder(flags.Path)
	}
	if err := refuseOverwrite(a, "output", d.path, inputs); err != nil {
		return nil, err
	}
	d.format, err = chooseFormat(flags.Format, d.path, usualFormat)
	if err != nil {
		return nil, err
	}
	if d.format.Binary && d.path == "" && a.env.terminalOf(a.env.Stdout).Exists() {
		remedy := option.Remedy("output", "FILE", "writes it to a file")
		return nil, option.Usage("a terminal cannot show "+d.format.Name, "", remedy)
	}
	return d, nil
}

func (d *destination) isSplit() bool { return len(d.split.Words()) > 0 }

func (d *destination) inFolder(path string) string {
	if d.folder == "" {
		return path
	}
	return paths.InFolder(d.folder, path)
}

// chooseFormat returns the format that --format names, or else that of the path's extension, or else the usual one.
func chooseFormat(name, path, usualFormat string) (show.Format, error) {
	remedy := option.Remedy("format", "", "takes "+strings.Join(show.FormatNames(), ", "))
	extension := strings.ToLower(filepath.Ext(path))
	extensionDecides := name == "" && extension != "" && extension != ".txt"
	if extensionDecides {
		format, ok := show.FormatOfExtension(extension)
		if !ok {
			cause := fmt.Sprintf("ends in %q, which is the extension of no format", extension)
			return show.Format{}, option.Bad("output", cause, "", remedy)
		}
		return format, nil
	}
	format, ok := show.FormatNamed(cmp.Or(name, usualFormat))
	if !ok {
		return show.Format{}, option.Bad("format", fmt.Sprintf("does not take %q", name), "", remedy)
	}
	return format, nil
}

func (d *destination) contentOf(t *show.Table) content {
	return func(w io.Writer) error { return d.format.Write(w, t, d.app.env.terminalOf(w)) }
}

// write replaces the destination's one file, or writes to standard output.
func (d *destination) write(ctx context.Context, c content) error {
	if d.path == "" {
		return c(d.app.env.Stdout)
	}
	return safefile.Write(ctx, d.path, c)
}

// paths returns those of the files that writeEach would write now.
func (d *destination) paths(
	ctx context.Context, database *store.Store, report store.Definition, selection store.Selection,
) (paths []string, err error) {
	if !d.isSplit() {
		return []string{d.path}, nil
	}
	var files []outputFile
	err = database.Read(ctx, func(r *store.Reader) (err error) {
		files, err = d.files(r, report, selection)
		return err
	})
	for _, file := range files {
		paths = append(paths, file.path)
	}
	return paths, err
}

// contentQuery reads what one file is to show.
type contentQuery func(*store.Reader, outputFile) (content, error)

// writeEach writes the content for a selection or, if the output is split, for each name or period in it. Those
// are the groups of a report. All the files show the database as it was at one moment.
func (d *destination) writeEach(
	ctx context.Context, database *store.Store, report store.Definition, selection store.Selection, query contentQuery,
) error {
	usualGCPercent := debug.SetGCPercent(reportGCPercent)
	defer debug.SetGCPercent(usualGCPercent)

	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	limit := cmp.Or(d.timeLimit, math.MaxInt64)
	timer := time.AfterFunc(limit, func() { cancel(outOfTime(limit)) })
	defer timer.Stop()

	err := database.Read(ctx, func(r *store.Reader) error {
		files, err := d.files(r, report, selection)
		if err != nil {
			return err
		}
		if len(files) == 0 {
			words := strings.Join(d.split.Words(), " and ")
			d.warn(d.path, store.Problem{Cause: "no selected " + words + " has rows, so no file is written"})
		}
		for _, file := range files {
			timer.Reset(limit)
			if err := d.writeFile(ctx, r, file, query); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil && ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return err
}

// warn prints some warnings about what is being written to a path. They name it, unless the command writes no other.
func (d *destination) warn(path string, warnings ...store.Problem) {
	for _, warning := range warnings {
		if d.isOfUpdate || d.isSplit() {
			warning.File = cmp.Or(warning.File, path)
		}
		d.app.printer.warn(warning)
	}
}

func outOfTime(limit time.Duration) error {
	return failure(store.Problem{
		Cause:    fmt.Sprintf("the query did not end within %s", limit),
		Remedies: []store.Remedy{option.Remedy("time-limit", "10m", "gives it longer")},
	})
}

// outputFile is a file to write, and what it shows.
type outputFile struct {
	path      string
	selection store.Selection
	// name is the name or category that it is for, or "".
	name string
}

// files returns the one file of an output or, if it is split, a file for each name or period.
func (d *destination) files(r *store.Reader, report store.Definition, selection store.Selection) ([]outputFile, error) {
	if !d.isSplit() {
		return []outputFile{{path: d.path, selection: selection}}, nil
	}
	parts, err := partsOf(r, report, selection, d.split, d.earlier)
	if err != nil {
		return nil, err
	}
	var files []outputFile
	var earlierPaths []string
	for _, match := range d.earlier {
		earlierPaths = append(earlierPaths, match.Path)
	}
	earlier := paths.Existing(earlierPaths...)
	isTaken := map[string]bool{}
	for _, p := range parts {
		path := d.inFolder(option.FillBraces(d.template, p.texts))
		if p.isEmptied && !earlier.Has(path) {
			continue
		}
		if isTaken[paths.Fold(path)] {
			return nil, option.Bad("output", "would write "+path+" twice", "put a / between the words in braces")
		}
		isTaken[paths.Fold(path)] = true
		if err := refuseOverwrite(d.app, "output", path, d.inputs); err != nil {
			return nil, err
		}
		files = append(files, outputFile{path: path, selection: p.selection, name: p.name})
	}
	return files, nil
}

func (d *destination) writeFile(ctx context.Context, r *store.Reader, file outputFile, query contentQuery) error {
	c, err := query(r, file)
	if err != nil {
		return err
	}
	if !d.isSplit() {
		return d.write(ctx, c)
	}
	// A split output makes its folders, since the user may not know their names beforehand.
	if err := paths.MakeFolderOf(file.path); err != nil {
		return err
	}
	if err := safefile.Write(ctx, file.path, c); err != nil {
		return err
	}
	d.written = append(d.written, file.path)
	return nil
}

// writeList checks the flags, and writes a table from the database that is not a report.
func writeList(ctx context.Context, a *app, flags option.Output, read func(*store.Reader) (*show.Table, error)) error {
	to, err := newListDestination(a, flags, nil)
	if err != nil {
		return err
	}
	return sparingLoaded(ctx, a, "output", []string{to.path}, func() error {
		return a.database().Read(ctx, func(r *store.Reader) error {
			table, err := read(r)
			if err != nil {
				return err
			}
			return to.write(ctx, to.contentOf(table))
		})
	})
}
