package cli

import (
	"context"
	"fmt"
	"io"
	"os"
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
	name, path string
	format     render.Format
	// inputs are the files that the output must not take the place of.
	inputs []string
}

func formatNames() (names []string) {
	for _, f := range render.Formats {
		names = append(names, f.Name)
	}
	return names
}

func (o *outputOptions) register(cmd *cobra.Command) {
	cmd.Flags().StringVar(&o.name, "format", "", "the output's `format`: "+strings.Join(formatNames(), ", "))
	cmd.Flags().StringVarP(&o.path, "output", "o", "", "write to this `file`, in the format of its extension, replacing it once the report is whole")
	completeFrom(cmd, "format", formatNames()...)
}

// resolve settles the format, before any work is done.
func (o *outputOptions) resolve(a *app, usual string, inputs ...string) error {
	if o.path == "-" {
		o.path = ""
	}
	o.inputs = inputs
	if err := a.refuseOverwrite("-o", o.path, inputs...); err != nil {
		return err
	}
	extension := strings.ToLower(filepath.Ext(o.path))
	if o.name == "" && (extension == "" || extension == ".txt") {
		o.name = usual
	}
	i := slices.IndexFunc(render.Formats, func(f render.Format) bool {
		return f.Name == o.name || o.name == "" && slices.Contains(f.Extensions, extension)
	})
	hint := "--format takes " + strings.Join(formatNames(), ", ")
	switch {
	case i < 0 && o.name == "":
		return usage(fmt.Sprintf("no format has the extension %q", extension), hint)
	case i < 0:
		return usage(fmt.Sprintf("no format is named %q", o.name), hint)
	case render.Formats[i].Binary && o.path == "" && a.terminal(a.Stdout).Width > 0:
		return usage("a terminal cannot show "+render.Formats[i].Name, "write it to a file with -o")
	}
	o.format = render.Formats[i]
	return nil
}

func (o *outputOptions) write(ctx context.Context, a *app, t *render.Table) error {
	return a.writeTo(ctx, o.path, func(w io.Writer) error { return o.format.Write(w, t, a.terminal(w)) })
}

// list writes a table that comes from the database and is no report.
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

// makeFolder makes the folder of a name's file, if the name is part of the folder's.
func (o *outputOptions) makeFolder(path, kind string) error {
	if kind == "" || !strings.Contains(filepath.Dir(o.path), "{"+kind+"}") {
		return nil
	}
	return fileError(path, os.MkdirAll(filepath.Dir(path), 0o777))
}

// writeTo gives write a file to fill, or standard output if path is empty.
func (a *app) writeTo(ctx context.Context, path string, write func(io.Writer) error) error {
	if path == "" {
		return write(a.Stdout)
	}
	return writeError(safefile.Write(ctx, path, write))
}
