package cli

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tally/tally/store"
)

// reportOptions are the flags of report, which run shares.
type reportOptions struct {
	selectOptions
	output  outputOptions
	showSQL bool
}

func (o *reportOptions) register(a *app, cmd *cobra.Command) {
	o.selectOptions.register(a, cmd, "3 flavors, 1 pair")
	o.output.register(cmd)
	cmd.Flags().BoolVar(&o.showSQL, "show-sql", false, "print the report's SQL, ready for sqlite3, instead of running it")
}

func newReport(a *app) *cobra.Command {
	var o reportOptions
	var params []string
	cmd := &cobra.Command{
		Use:   "report REPORT|FILE.sql",
		Short: "Print a report from the database",
		Long: `Print a built-in report, or one of your own from a file of SQL.

  top-flavors    the flavors with the most scoops, for some kiosks
  above-average  the runners whose mean distance beats that of all workouts
  top-bigram     the commonest word pair in the titles of visited pages

Your own report is one statement that only reads. It takes --param for each
:NAME in it, and the period flags fill :since and :until.`,
		Example: `  tally report top-flavors --kiosk park --kiosk pier
  tally report above-average --type run --period last-month --format table
  tally report top-bigram --top 10 --ignore school -o pairs.xlsx
  tally report busy.sql --param least=100`,
		Args: takes("a report: "+strings.Join(builtInNames(), ", ")+" or FILE.sql", 1),
		ValidArgsFunction: func(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
			if len(args) > 0 {
				return nil, cobra.ShellCompDirectiveNoFileComp
			}
			return builtInNames(), cobra.ShellCompDirectiveDefault
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			if strings.EqualFold(filepath.Ext(args[0]), ".sql") {
				return o.runFile(a, cmd, args[0], params)
			}
			b, err := findBuiltIn(args[0])
			if err == nil && params != nil {
				err = usage("--param does not apply to "+b.name, "it is for a FILE.sql of your own")
			}
			if err == nil {
				err = o.resolve(a, cmd, b)
			}
			if err != nil {
				return err
			}
			return o.run(cmd.Context(), a, a.store(), b)
		},
	}
	o.register(a, cmd)
	registerParams(cmd, &params)
	return cmd
}

func (o *reportOptions) resolve(a *app, cmd *cobra.Command, b builtIn, inputs ...string) error {
	if err := o.selectOptions.resolve(a, cmd, b.name, b.flags...); err != nil {
		return err
	}
	return o.resolveOutput(a, "answer", inputs...)
}

func (o *reportOptions) resolveOutput(a *app, usual string, inputs ...string) error {
	if o.showSQL {
		// SQL has one format, whatever its file is called.
		o.output.name = usual
	}
	return o.output.resolve(a, usual, inputs...)
}

func (o *reportOptions) run(ctx context.Context, a *app, s *store.Store, b builtIn) error {
	var report *store.Report
	err := s.Read(ctx, func(r *store.Reader) (err error) {
		if report, err = o.prepare(r, b); err != nil || o.showSQL {
			return err
		}
		t, err := o.table(r, b, report)
		if err != nil {
			return err
		}
		a.warn(report.Warnings...)
		t.Notes = append(t.Notes, o.note())
		return o.output.write(ctx, a, t)
	})
	if err != nil || !o.showSQL {
		return err
	}
	// Closing the database locks it for a moment, and a sqlite3 down the pipe would not wait.
	a.warn(report.Warnings...)
	return o.printSQL(ctx, a, report.Statement)
}

func (o *reportOptions) printSQL(ctx context.Context, a *app, statement store.Statement) error {
	script, err := statement.Script()
	if err != nil {
		return err
	}
	return a.writeTo(ctx, o.output.path, func(w io.Writer) error {
		_, err := io.WriteString(w, script)
		return err
	})
}

func (o *reportOptions) runFile(a *app, cmd *cobra.Command, path string, params []string) error {
	if err := o.selectOptions.resolve(a, cmd, "a report of your own; use --param"); err != nil {
		return err
	}
	if err := o.resolveOutput(a, "table", path); err != nil {
		return err
	}
	if a.store().Owns(path) {
		return usage(path+" is the database itself", "")
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return fileError(path, err)
	}
	statement, look, err := a.bind(string(text), params, &o.period)
	if err != nil {
		return err
	}
	if o.showSQL {
		return o.printSQL(cmd.Context(), a, statement)
	}
	look.Title = strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	return a.query(cmd.Context(), statement, look, &o.output)
}
