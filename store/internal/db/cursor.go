package db

// cursor reads the rows of a Query a page at a time, so that each page is known to be Trusted before any of it is
// shown.
type cursor struct {
	tx      *Tx
	query   *query
	columns []string
	page    [][]Value
}

const (
	// pageBytes is about how much memory a page takes.
	pageBytes = 1 << 20
	// valueBytes is the size of a Value, apart from its text.
	valueBytes = 40
)

// fetchPage reads the next page.
func (c *cursor) fetchPage() error {
	c.page = nil
	size := 0
	for size < pageBytes {
		hasRow, err := c.query.statement.step()
		if !hasRow {
			c.query.cursor = nil
			return c.tx.Trusted(blameSQL(err))
		}
		row := Row{c.query.statement}
		values := make([]Value, len(c.columns))
		for i := range values {
			values[i] = row.Value(int32(i))
			size += valueBytes + len(values[i].Text)
		}
		c.page = append(c.page, values)
	}
	return c.tx.Trusted(c.tx.ctx.Err())
}

// rows yields each row once.
func (c *cursor) rows(yield func([]Value, error) bool) {
	for {
		page := c.page
		c.page = nil
		for _, row := range page {
			if !yield(row, nil) {
				return
			}
		}
		if c.query.cursor != c {
			return
		}
		if err := c.fetchPage(); err != nil {
			yield(nil, WithoutRetry(err))
			return
		}
	}
}
