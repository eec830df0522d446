package stage

import (
	"errors"
	"fmt"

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
		var err error
		value := []byte(constant)
		switch {
		case isMapped && spec == "":
			return fmt.Errorf("--map %s= names no column", field.Name)
		case !isSet || field.Optional && constant == "":
		case isMapped:
			err = errors.New("has both a --map and a --set")
		case i < len(target.Texts):
			_, err = target.Texts[i].Parse(value)
		case i > len(target.Texts):
			dates := cell.Dates{Doubt: cell.Doubt{Fixed: options.DateOrder}}
			_, err = dates.Read(1, value)
		case target.Amount.IsDistance:
			d := newDistances(new(cell.Numbers), columns.Source{}, options)
			_, err = d.read(1, value, input.Text, 0, nil)
		default:
			_, err = new(cell.Numbers).ReadCount(1, value, false)
		}
		if err != nil {
			return fmt.Errorf("--set %s: %w", field.Name, err)
		}
	}
	return nil
}
