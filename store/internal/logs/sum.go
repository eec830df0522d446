package logs

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/tally/tally/store/internal/catalogue"
	"github.com/tally/tally/store/internal/dataset"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/totals"
)

// Recount adds every row of a log to the derived tables, or to their twins. They must hold none of it.
func Recount(t *db.Tx, log *dataset.Table) error {
	_, err := sumRows(t, log, 1, "SELECT "+summed(log, "")+" FROM "+log.Name)
	return err
}

// summed returns the columns that sumRows reads: id, both texts, amount, date, and whether a load brought the row.
func summed(log *dataset.Table, prefix string) string {
	second := prefix + log.Texts[1].Name
	if log.Texts[1].IsFree {
		second = "NULL"
	}
	return fmt.Sprintf("%[1]sid, %[1]s%s, %s, %[1]s%[4]s, %[1]sdate, %[1]sload_id IS NOT NULL", prefix, log.Texts[0].Name, second, log.Amount.Name)
}

// FillNewTotals fills the totals that an upgrade from some format has added.
func FillNewTotals(t *db.Tx, from int) error {
	for _, log := range dataset.All {
		added := slices.DeleteFunc(slices.Clone(log.Totals), func(total dataset.Total) bool { return total.Since <= from })
		if len(added) == 0 {
			continue
		}
		err := scanSums(t, log, added, "SELECT "+summed(log, "")+" FROM "+log.Name, func(sums *totals.Sums) error { return sums.FlushTotals(t, 1) })
		if err != nil {
			return err
		}
	}
	return nil
}

// sumRows adds a query's rows to the derived tables or, with the sign -1, takes
// them away. It returns the names in them that belong in the log's catalogue.
func sumRows(t *db.Tx, log *dataset.Table, sign int64, query string) (listing []string, err error) {
	err = scanSums(t, log, log.TotalsIn(t.Format), query, func(sums *totals.Sums) error {
		names, err := storeSums(t, log, sums, sign)
		listing = append(listing, names...)
		return err
	})
	return listing, err
}

// scanSums sums a query's rows for some totals, and passes on the sums whenever they are full and at the end.
func scanSums(t *db.Tx, log *dataset.Table, some []dataset.Total, query string, use func(*totals.Sums) error) error {
	sums := totals.NewSums(log, some)
	var useErr error
	err := t.Scan(query, nil, func(r db.Row) bool {
		addRow(sums, r)
		if sums.Full() {
			useErr, sums = use(sums), totals.NewSums(log, some)
		}
		return useErr == nil
	})
	if err != nil || useErr != nil {
		return cmp.Or(err, useErr)
	}
	return use(sums)
}

// addRow counts a row that has the columns of summed.
func addRow(sums *totals.Sums, r db.Row) {
	var parts totals.Parts
	loaded := r.Int(5) != 0
	for part, column := range [...]int32{1, 2, 4} {
		if text := r.Bytes(column); text != nil || part == 0 {
			parts[part] = sums.TermOf(dataset.Part(part), text)
			parts[part].Loaded = parts[part].Loaded || loaded
		}
	}
	amount := r.Int(3)
	sums.Add(r.Int(0), &parts, amount, amount != 0 || !r.IsNull(3))
}

// storeSums puts sums in the totals and the names. It returns the names that belong in the log's catalogue.
func storeSums(t *db.Tx, log *dataset.Table, sums *totals.Sums, sign int64) (listing []string, err error) {
	var uses []catalogue.Use
	for _, term := range sums.Terms() {
		if term.Part > dataset.SecondText || term.Rows == 0 || log.Texts[term.Part].Kind == "" {
			continue
		}
		field := log.Texts[term.Part]
		uses = append(uses, catalogue.Use{Kind: field.Kind, Name: term.Text, Rows: sign * term.Rows, ByHand: !term.Loaded})
		if field.Lists {
			listing = append(listing, term.Text)
		}
	}
	if err := catalogue.CountUses(t, uses); err != nil {
		return nil, err
	}
	return listing, sums.Flush(t, sign)
}
