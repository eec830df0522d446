package reload

import "encoding/json"

// takeRest narrows the decision to the rows that a grown file has gained.
// If it had ended in a line that only looked whole, that row is mended.
func (d *decision) takeRest() error {
	d.Sources = []int64{d.Grown.Source}
	var unended Row
	if d.Grown.Unended != "" && json.Unmarshal([]byte(d.Grown.Unended), &unended) == nil {
		if err := d.mend(&unended); err != nil {
			return err
		}
	}
	d.known, d.Known, d.Added = d.From, d.From, d.Rows.Count-d.From
	rest := *d.File
	d.file = &rest
	return rest.Describe(d.Rows, d.From, false)
}

// mend takes back the row of an unended line, unless the file's next row is still that.
func (d *decision) mend(unended *Row) error {
	for next, err := range rowsOf(d.Rows, d.From) {
		if err != nil {
			return err
		}
		if next.Day == unended.Day && next.Given == unended.Given && !next.corrects(unended, true) {
			d.From++
			return nil
		}
		break
	}
	var span Span
	span.add(unended)
	versions, err := d.history.Of(d.Grown.Source, span)
	if err != nil {
		return err
	}
	var last *Row
	for r, err := range d.history.Rows(versions, span) {
		if err != nil {
			return err
		}
		if (lens{}).equal(unended, r) {
			last = new(*r)
		}
	}
	if last != nil {
		d.takeBack(last)
	}
	return nil
}
