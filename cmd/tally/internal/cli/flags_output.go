package cli

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tally/tally/cmd/tally/internal/render"
	"github.com/tally/tally/cmd/tally/internal/safefile"
	"github.com/tally/tally/store"
)

// outputOptions say where a table goes, and in what format.
type outputOptions struct {
	formatName, path string

	format render.Format
	// inputs are the files that the output must not take the place of.
	inputs []string
	// split is "kiosk" or "type" if there is a file for each name of that kind.
	split string
}

func formatNames() (names []string) {
	for _, f := range render.Formats {
		names = append(names, f.Name)
	}
	return names
}

func (o *outputOptions) register(cmd *cobra.Command) {
	cmd.Flags().StringVar(&o.formatName, "format", "", "the output's `format`: "+strings.Join(formatNames(), ", "))
	cmd.Flags().StringVarP(&o.path, "output", "o", "", "write to this `file`, in the format of its extension, replacing it once the report is whole")
	completeFrom(cmd, "format", formatNames()...)
}

// pathError is a usage error that is about the path of -o. In tally.toml it belongs to the key file.
type pathError struct{ error }

func (e pathError) Unwrap() error { return e.error }

// resolve settles the format, before any work is done. usual is the format
// unless a flag asks for another, and inputs are the FILEs that the command reads.
func (o *outputOptions) resolve(a *app, usual string, inputs ...string) (err error) {
	if o.path == "-" {
		o.path = ""
	}
	o.inputs = inputs
	if err := a.refuseOverwrite("-o", o.path, inputs...); err != nil {
		return pathError{err}
	}
	o.format, err = o.findFormat(usual)
	if err != nil {
		return err
	}
	if o.format.Binary && o.path == "" && a.terminal(a.Stdout).Width > 0 {
		return usage("a terminal cannot show "+o.format.Name, "write it to a file with -o")
	}
	return nil
}

func (o *outputOptions) findFormat(usual string) (render.Format, error) {
	name, extension := o.formatName, strings.ToLower(filepath.Ext(o.path))
	if name == "" && (extension == "" || extension == ".txt") {
		name = usual
	}
	for _, f := range render.Formats {
		if f.Name == name || name == "" && slices.Contains(f.Extensions, extension) {
			return f, nil
		}
	}
	hint := "--format takes " + strings.Join(formatNames(), ", ")
	if name == "" {
		return render.Format{}, pathError{usage(fmt.Sprintf("no format has the extension %q", extension), hint)}
	}
	return render.Format{}, usage(fmt.Sprintf("no format is named %q", name), hint)
}

// content writes an output, to a file or to standard output.
type content func(io.Writer) error

func (o *outputOptions) contentOf(a *app, t *render.Table) content {
	return func(w io.Writer) error { return o.format.Write(w, t, a.terminal(w)) }
}

func textContent(text string) content {
	return func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	}
}

func (o *outputOptions) write(ctx context.Context, a *app, t *render.Table) error {
	return a.writeTo(ctx, o.path, o.contentOf(a, t))
}

// list resolves the flags, and writes a table from the database that is not a report.
func (o *outputOptions) list(ctx context.Context, a *app, read func(*store.Reader) (*render.Table, error)) error {
	if err := o.resolve(a, "table"); err != nil {
		return err
	}
	return a.store().Read(ctx, func(r *store.Reader) error {
		t, err := read(r)
		if err != nil {
			return err
		}
		return o.write(ctx, a, t)
	})
}

// writeTo replaces a file, or writes to standard output if path is empty.
func (a *app) writeTo(ctx context.Context, path string, write content) error {
	if path == "" {
		return write(a.Stdout)
	}
	return writeError(safefile.Write(ctx, path, write))
}
