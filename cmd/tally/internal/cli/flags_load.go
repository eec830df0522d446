package cli

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tally/tally/cmd/tally/internal/safefile"
	"github.com/tally/tally/store"
)

// loadOptions are the flags of load, which run and the sources of tally.toml share.
type loadOptions struct {
	store.LoadOptions
	merge, replace, again, refresh, append, dryRun bool
	rejects                                        string
}

func (o *loadOptions) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&o.Input, "input", "", "the files' `format`, if their content misleads: "+strings.Join(store.InputFormats(), ", "))
	flags.StringVar(&o.Encoding, "encoding", "", "the files' encoding, by `name`, such as windows-1251")
	flags.StringVar(&o.Delimiter, "delimiter", "", "the `character` between cells, or \"tab\"")
	flags.StringVar(&o.Sheet, "sheet", "", "read the workbook's sheet with this `name`")
	flags.BoolVar(&o.NoHeader, "no-header", false, "the first row is data; give columns with --map 'FIELD=#N'")
	flags.StringArrayVar(&o.Map, "map", nil, "take a field from a column, as `FIELD=HEADER`, FIELD=#3 or FIELD=A+B; repeatable")
	flags.StringArrayVar(&o.Set, "set", nil, "give a field one value in every row, as `FIELD=VALUE`; date= ignores dates; repeatable")
	flags.StringArrayVar(&o.Where, "where", nil, "keep only the rows where `HEADER=VALUE`, or HEADER!=VALUE; with ~ or !~, where the cell holds the text or does not; repeatable")
	flags.StringArrayVar(&o.Fill, "fill", nil, "fill the blanks under this `header` from the cell above; repeatable")
	flags.StringArrayVar(&o.Refunds, "refunds", nil, "make the quantities negative in the rows where `HEADER=VALUE`; repeatable")
	flags.StringVar(&o.Timezone, "timezone", "", "give a time with an offset, Z or in Unix form its day in this `zone`, such as Europe/Berlin")
	flags.BoolVar(&o.NoBots, "no-bots", false, "leave out the visits of crawlers")
	flags.BoolVar(&o.NoAssets, "no-assets", false, "leave out styles, scripts, images and fonts")
	flags.BoolVar(&o.TidyPaths, "tidy-paths", false, "drop a path's closing / or index.html")
	flags.StringVar(&o.Decimal, "decimal", "", "the decimal `mark`: . or ,")
	flags.StringVar(&o.DateOrder, "date-order", "", "the `order` of a date like 01/02/2026: dmy or mdy")
	flags.StringArrayVar(&o.Unit, "unit", nil, "the `unit` of distances: m, km, mi or yd, or TYPE=UNIT for one type; repeatable")
	flags.StringArrayVar(&o.Missing, "missing", nil, "a `value` that stands for an unknown distance, such as 0; repeatable")
	flags.BoolVar(&o.KeepQuery, "keep-query", false, "keep a URL's ?query as part of its page code")
	flags.BoolVar(&o.SkipBad, "skip-bad", false, "store the good rows, and warn of the bad ones")
	flags.StringVar(&o.rejects, "rejects", "", "save any bad rows to this `file`, under their header")
	flags.BoolVar(&o.dryRun, "dry-run", false, "show how each file is understood and what it would change, and store nothing")
	flags.StringVar(&o.Source, "source", "", "the `name` of the till, watch or server that the files come from")
	flags.BoolVar(&o.refresh, "refresh", false, "in doubt, a file is a new version, and rows may vanish from it")
	flags.BoolVar(&o.append, "append", false, "in doubt, a file is of another source, and all its rows count")
	flags.BoolVar(&o.merge, "merge", false, "in doubt, a file is a new version; take nothing back")
	flags.BoolVar(&o.replace, "replace", false, "a file stands in place of the last one from its path")
	flags.BoolVar(&o.again, "again", false, "add every row, even if it was loaded before")
	completeFrom(cmd, "input", store.InputFormats()...)
	completeFrom(cmd, "date-order", "dmy", "mdy")
	completeFrom(cmd, "unit", "m", "km", "mi", "yd")
}

func (o *loadOptions) resolveMode() error {
	modes := map[store.Mode]bool{store.Merge: o.merge, store.Replace: o.replace, store.Again: o.again, store.Refresh: o.refresh, store.Append: o.append}
	for mode, given := range modes {
		if !given {
			continue
		}
		if o.Mode != store.Recognise {
			return usage("only one of --refresh, --merge, --append, --replace and --again can be given", "")
		}
		o.Mode = mode
	}
	return nil
}

// resolve checks the flags against the files that the command reads.
func (o *loadOptions) resolve(a *app, files []string) error {
	if err := o.resolveMode(); err != nil {
		return err
	}
	if first := slices.Index(files, "-"); first >= 0 && slices.Contains(files[first+1:], "-") {
		return usage("standard input can be read only once", "")
	}
	return a.refuseOverwrite("--rejects", o.rejects, files...)
}

// run stores files, and prints their warnings.
func (o *loadOptions) run(ctx context.Context, a *app, s *store.Store, table string, files []string) ([]store.Loaded, error) {
	inputs, err := a.inputs(files)
	if err != nil {
		return nil, err
	}
	var results []store.Loaded
	err = o.withRejects(ctx, func(options store.LoadOptions) (err error) {
		bar := a.newProgress()
		defer bar.clear()
		options.Progress = bar.update
		results, err = s.Load(ctx, table, inputs, options)
		return err
	})
	for _, r := range results {
		a.warn(r.Warnings...)
	}
	return results, err
}

// withRejects calls read, and saves the bad rows that it finds if --rejects asks
// for them. If read fails for another reason, the old file stays.
func (o *loadOptions) withRejects(ctx context.Context, read func(store.LoadOptions) error) error {
	if o.rejects == "" {
		return read(o.LoadOptions)
	}
	rejects := safefile.New(ctx, o.rejects)
	defer rejects.Discard()
	options := o.LoadOptions
	options.Rejects = rejects
	err := read(options)
	if err == nil || errors.Is(err, store.ErrBadInput) {
		err = cmp.Or(rejects.Commit(), err)
	}
	return writeError(err)
}
