package db

import (
	"math"

	"modernc.org/libc"
	sqlite3 "modernc.org/sqlite/lib"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/cell"
)

// Row is the current row of a query. Its columns are numbered from 0.
type Row struct{ s *statement }

// IsNull reports whether a column is NULL.
func (r Row) IsNull(column int32) bool {
	return sqlite3.Xsqlite3_column_type(r.s.tls, r.s.handle, column) == sqlite3.SQLITE_NULL
}

// Int returns a column as an integer, and NULL as 0.
func (r Row) Int(column int32) int64 {
	return sqlite3.Xsqlite3_column_int64(r.s.tls, r.s.handle, column)
}

// largestExactFloat is as far as a float holds every whole number.
const largestExactFloat = 1 << 53

// Scoops returns a column as a quantity, and NULL as 0.
func (r Row) Scoops(column int32) cell.Quantity {
	// Asking for the column's type first would take a second call.
	scoops := sqlite3.Xsqlite3_column_double(r.s.tls, r.s.handle, column)
	if math.Abs(scoops) >= largestExactFloat {
		return cell.Quantity{Whole: r.Int(column)}
	}
	if whole := int64(scoops); float64(whole) == scoops {
		return cell.Quantity{Whole: whole}
	}
	return cell.QuantityNear(scoops)
}

// Bytes returns a text or blob, and NULL as nil. They last until the next row.
func (r Row) Bytes(column int32) []byte {
	start := sqlite3.Xsqlite3_column_blob(r.s.tls, r.s.handle, column)
	if start == 0 {
		return nil
	}
	return libc.GoBytes(start, int(sqlite3.Xsqlite3_column_bytes(r.s.tls, r.s.handle, column)))
}

// Text returns a column as text, and NULL as "".
func (r Row) Text(column int32) string { return string(r.Bytes(column)) }

// Value returns a column just as it is stored.
func (r Row) Value(column int32) Value {
	switch sqlite3.Xsqlite3_column_type(r.s.tls, r.s.handle, column) {
	case sqlite3.SQLITE_INTEGER:
		return Int(r.Int(column))
	case sqlite3.SQLITE_FLOAT:
		return Value{Kind: api.Real, Real: sqlite3.Xsqlite3_column_double(r.s.tls, r.s.handle, column)}
	case sqlite3.SQLITE_TEXT:
		return Str(r.Text(column))
	case sqlite3.SQLITE_BLOB:
		return Value{Kind: api.Blob, Text: r.Text(column)}
	}
	return Value{}
}
