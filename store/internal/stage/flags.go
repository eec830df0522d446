package stage

import (
	"fmt"
	"strings"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/columns"
	"github.com/tally/tally/store/internal/dataset"
	"github.com/tally/tally/store/internal/input"
)

// CheckFlags refuses a --set that would make every row bad, or that contradicts a --map.
func CheckFlags(target *dataset.Table, options Options) error {
	for i, field := range target.Shape().Fields {
		constant, isSet := options.Columns.Set[field.Name]
		spec, isMapped := options.Columns.Map[field.Name]
		switch {
		case isMapped && spec == "":
			return fmt.Errorf("--map %s= names no column", field.Name)
		case !isSet || field.Optional && constant == "":
		case isMapped:
			return fmt.Errorf("--set %s: has both a --map and a --set", field.Name)
		default:
			if err := checkConstant(target, i, []byte(constant), options); err != nil {
				return fmt.Errorf("--set %s: %w", field.Name, err)
			}
		}
	}
	return nil
}

// checkConstant parses a value of a field. The texts come first, then the amount and the date.
func checkConstant(target *dataset.Table, field int, value []byte, options Options) (err error) {
	switch {
	case field < len(target.Texts):
		_, err = target.Texts[field].Parse(value)
	case field > len(target.Texts):
		dates := cell.Dates{Doubt: cell.Doubt{Fixed: options.DateOrder}}
		_, err = dates.Read(1, value)
	case target.Amount.IsDistance:
		d := newDistances(new(cell.Numbers), columns.Source{}, options)
		_, err = d.read(1, value, input.Text, 0, nil)
	default:
		_, err = new(cell.Numbers).ReadCount(1, value, false)
	}
	return err
}

// unusedByCounted warns of the flags that were given, and mean nothing in a counted file.
func unusedByCounted(o Options) (warnings []input.Error) {
	if c := o.Columns; len(c.Map)+len(c.Set)+len(c.Where)+len(c.Fill)+len(c.Refunds)+len(o.Units)+len(o.Missing) > 0 {
		warnings = append(warnings, input.Error{Cause: "--map, --set, --where, --fill, --refunds, --unit and --missing do not apply to a counted file"})
	}
	if o.Web.NoBots || o.Web.NoAssets || o.Web.TidyPaths {
		warnings = append(warnings, input.Error{Cause: "--no-bots, --no-assets and --tidy-paths do not apply to a counted file"})
	}
	return warnings
}

// shellWord quotes a flag's value for a hint, if a shell needs that.
func shellWord(s string) string {
	if strings.Trim(strings.ToLower(s), "abcdefghijklmnopqrstuvwxyz0123456789=_") == "" {
		return s
	}
	return shellQuote(s)
}

func shellQuote(s string) string { return "'" + strings.ReplaceAll(s, "'", `'\''`) + "'" }
