package read

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/parse"
	"github.com/tally/tally/store/internal/read/preset"
	"github.com/tally/tally/store/internal/tables"
)

// This file parses --preset, and the flags that say what an export's habits are.

var clocks = map[string]parse.Clock{"utc": parse.UTCClock, "local": parse.LocalClock}

func (o *Options) parseExport(given api.LoadOptions, table *tables.Table) (err error) {
	o.NoPreset = strings.EqualFold(given.Preset, preset.None)
	if given.Preset != "" && !o.NoPreset {
		o.Presets, err = parsePreset(given.Preset, table)
		if err != nil {
			return err
		}
	}
	o.Clock, err = parseChoice("clock", given.Clock, clocks)
	if err != nil {
		return err
	}
	o.Columns.Sales, err = parseSales(given)
	if err != nil {
		return err
	}
	return o.parseDefaults(given.Default, table)
}

func parsePreset(name string, table *tables.Table) ([]*preset.Preset, error) {
	ofTable := preset.For(table.Name)
	if named := preset.Named(ofTable, name); named != nil {
		return named, nil
	}
	var ids []string
	for _, p := range ofTable {
		ids = append(ids, p.ID)
	}
	hint := "for " + table.Name + " it takes " + strings.Join(append(ids, preset.None), ", ")
	if others := preset.Named(preset.All(), name); others != nil {
		return nil, badFlag("preset", fmt.Sprintf("%q is for %s, not for %s", name, others[0].Table, table.Name), hint)
	}
	return nil, badValue("preset", name, hint)
}

func parseSales(given api.LoadOptions) (sales columns.SalesOptions, err error) {
	if given.OrderDiscount != "" && given.Order == "" {
		return sales, badFlag("order-discount", "needs to know where an order ends", "name its number with --order")
	}
	sales = columns.SalesOptions{
		Order:         given.Order,
		Discount:      given.Discount,
		OrderDiscount: given.OrderDiscount,
		OrderRefund:   given.OrderRefund,
	}
	sales.Void, err = parseConditions("void", given.Void)
	if err != nil {
		return sales, err
	}
	sales.NoSale, err = parseConditions("no-sale", given.NoSale)
	return sales, err
}

// parseDefaults takes only the fields that a row cannot do without. Any other may just stay blank.
func (o *Options) parseDefaults(given []string, table *tables.Table) (err error) {
	var required []tables.Field
	for _, f := range table.Fields {
		if !f.Optional {
			required = append(required, f)
		}
	}
	for _, pair := range given {
		name, _, _ := cutField(pair, table)
		if names := fieldNames(required); !slices.Contains(names, name) {
			return badValue("default", pair, "it takes FIELD=VALUE for "+strings.Join(names, ", "))
		}
	}
	o.Default, err = parseFields("default", given, table, fieldNames(required))
	if err != nil {
		return err
	}
	for _, f := range required {
		value, isGiven := o.Default[f.Name]
		if !isGiven {
			continue
		}
		if err := checkConstant(&f, value, *o); err != nil {
			return badFlag("default", f.Name+": "+err.Error(), "")
		}
	}
	return nil
}
