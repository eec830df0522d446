package cli

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/tally/tally/cmd/tally/internal/safefile"
	"github.com/tally/tally/cmd/tally/internal/show"
	"github.com/tally/tally/store"
)

// outputOptions say where a table goes, and in what format.
type outputOptions struct {
	FormatName string `flag:"format" help:"the output's «format»"`
	Path       string `flag:"output,o" help:"write to this «file», in the format of its extension, replacing it once the report is whole"`

	format show.Format
	// inputs are the files that the output must not take the place of.
	inputs []string
	// split is "kiosk" or "type" if there is a file for each name of that kind.
	split string
	// timeLimit, unless it is 0, is how long writeEach may take over one file.
	timeLimit time.Duration
}

func formatNames() (names []string) {
	for _, f := range show.Formats {
		names = append(names, f.Name)
	}
	return names
}

// resolve settles the format, before any work is done. usual is the format
// unless a flag asks for another, and inputs are the FILEs that the command reads.
func (o *outputOptions) resolve(a *app, usual string, inputs ...string) error {
	if o.Path == "-" {
		o.Path = ""
	}
	o.inputs = inputs
	if err := a.refuseOverwrite("output", o.Path, inputs...); err != nil {
		return err
	}
	name, extension := o.FormatName, strings.ToLower(filepath.Ext(o.Path))
	if name == "" && (extension == "" || extension == ".txt") {
		name = usual
	}
	i := slices.IndexFunc(show.Formats, func(f show.Format) bool {
		return f.Name == name || name == "" && slices.Contains(f.Extensions, extension)
	})
	formats := way("format", "", "takes "+strings.Join(formatNames(), ", "))
	switch {
	case i < 0 && name == "":
		return badFlag("output", fmt.Sprintf("ends in %q, which is the extension of no format", extension), "", formats)
	case i < 0:
		return badFlag("format", fmt.Sprintf("does not take %q", name), "", formats)
	case show.Formats[i].Binary && o.Path == "" && a.terminal(a.Stdout).Width > 0:
		return usage("a terminal cannot show "+name, "", way("output", "FILE", "writes it to a file"))
	}
	o.format = show.Formats[i]
	return nil
}

// content writes an output, to a file or to standard output.
type content func(io.Writer) error

func (o *outputOptions) contentOf(a *app, t *show.Table) content {
	return func(w io.Writer) error { return o.format.Write(w, t, a.terminal(w)) }
}

func textContent(text string) content {
	return func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	}
}

// list resolves the flags, and writes a table from the database that is not a report.
func (o *outputOptions) list(ctx context.Context, a *app, read func(*store.Reader) (*show.Table, error)) error {
	if err := o.resolve(a, "table"); err != nil {
		return err
	}
	return a.store().Read(ctx, func(r *store.Reader) error {
		t, err := read(r)
		if err != nil {
			return err
		}
		return a.writeTo(ctx, o.Path, o.contentOf(a, t))
	})
}

// writeTo replaces a file, or writes to standard output if path is empty.
func (a *app) writeTo(ctx context.Context, path string, write content) error {
	if path == "" {
		return write(a.Stdout)
	}
	return safefile.Write(ctx, path, write)
}
