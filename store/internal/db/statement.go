package db

import (
	"context"
	"fmt"
	"reflect"
	"time"

	"modernc.org/libc"
	sqlite3 "modernc.org/sqlite/lib"
)

// statement is a prepared statement of SQLite's C interface, which no other
// file calls. database/sql boxes and copies each value, at more than the cost of
// storing it, and the driver turns text in a DATETIME column into a time.
type statement struct {
	ctx        context.Context
	tls        *libc.TLS
	db, handle uintptr
	// failed is not 0 once a value could not be bound.
	failed int32
	// blocks are the memory that hold has taken.
	blocks []uintptr
	// unwatch stops the context from interrupting the statement.
	unwatch func()
}

// cError is an error from the C interface.
type cError struct {
	code int
	text string
}

func (e cError) Error() string { return e.text }

// Code returns SQLite's result code, as the driver's errors do.
func (e cError) Code() int { return e.code }

// prepare returns a statement that must be closed.
func (t *Tx) prepare(sql string) (*statement, error) {
	s := &statement{ctx: t.ctx, tls: libc.NewTLS(), unwatch: func() {}}
	err := t.conn.raw(t.ctx, func(driverConn any) error {
		// The driver does not export its handle. Every test of a load pins this field.
		field := reflect.ValueOf(driverConn).Elem().FieldByName("db")
		if field.Kind() != reflect.Uintptr {
			return fmt.Errorf("the driver's %T has no handle", driverConn)
		}
		s.db = uintptr(field.Uint())
		return s.compile(sql)
	})
	if err != nil {
		s.close()
		return nil, err
	}
	return s, nil
}

func (s *statement) compile(sql string) error {
	text, out := s.hold(sql)[0], s.tls.Alloc(8)
	defer s.tls.Free(8)
	if s.failed != 0 || sqlite3.Xsqlite3_prepare_v2(s.tls, s.db, text.start, text.size, out, 0) != sqlite3.SQLITE_OK {
		return s.lastError()
	}
	s.handle = libc.AtomicLoadPUintptr(out)
	return nil
}

// interruptOnCancel lets the context end a step that takes long.
func (s *statement) interruptOnCancel() {
	unwatched, stopped := make(chan struct{}), make(chan struct{})
	stop := context.AfterFunc(s.ctx, func() {
		defer close(stopped)
		tls := libc.NewTLS()
		defer tls.Close()
		// SQLite forgets an interrupt that comes before the first step.
		for {
			sqlite3.Xsqlite3_interrupt(tls, s.db)
			select {
			case <-unwatched:
				return
			case <-time.After(10 * time.Millisecond):
			}
		}
	})
	s.unwatch = func() {
		close(unwatched)
		if !stop() {
			<-stopped
		}
	}
}

func (s *statement) close() {
	s.unwatch()
	sqlite3.Xsqlite3_finalize(s.tls, s.handle)
	s.release()
	s.tls.Close()
}

func (s *statement) lastError() error {
	if err := s.ctx.Err(); err != nil {
		return err
	}
	return cError{int(sqlite3.Xsqlite3_errcode(s.tls, s.db)), libc.GoString(sqlite3.Xsqlite3_errmsg(s.tls, s.db))}
}

// held is text in memory that SQLite can read and Go does not move. Its zero value is NULL.
type held struct {
	start uintptr
	size  int32
}

// hold copies texts out of Go's memory, until the next release.
func (s *statement) hold(texts ...string) []held {
	size, copies := 1, make([]held, len(texts))
	for _, text := range texts {
		size += len(text)
	}
	start := sqlite3.Xsqlite3_malloc64(s.tls, uint64(size))
	if start == 0 {
		s.failed = sqlite3.SQLITE_NOMEM
		return copies
	}
	s.blocks = append(s.blocks, start)
	room, used := libc.GoBytes(start, size), 0
	for i, text := range texts {
		copies[i] = held{start + uintptr(used), int32(len(text))}
		used += copy(room[used:], text)
	}
	room[used] = 0
	return copies
}

func (s *statement) release() {
	for _, block := range s.blocks {
		sqlite3.Xsqlite3_free(s.tls, block)
	}
	s.blocks = nil
}

// parameters returns the name of each parameter, with its colon. A ? has none.
func (s *statement) parameters() []string {
	names := make([]string, sqlite3.Xsqlite3_bind_parameter_count(s.tls, s.handle))
	for i := range names {
		names[i] = libc.GoString(sqlite3.Xsqlite3_bind_parameter_name(s.tls, s.handle, int32(i+1)))
	}
	return names
}

// Parameters are numbered from 1.

func (s *statement) bindText(parameter int32, text held) {
	s.failed |= sqlite3.Xsqlite3_bind_text(s.tls, s.handle, parameter, text.start, text.size, sqlite3.SQLITE_STATIC)
}

func (s *statement) bindInteger(parameter int32, n int64) {
	s.failed |= sqlite3.Xsqlite3_bind_int64(s.tls, s.handle, parameter, n)
}

func (s *statement) bind(parameter int32, v Value) {
	switch v.Kind {
	case Null:
		s.bindText(parameter, held{})
	case Integer:
		s.bindInteger(parameter, v.Integer)
	case Real:
		s.failed |= sqlite3.Xsqlite3_bind_double(s.tls, s.handle, parameter, v.Real)
	case Text:
		s.bindText(parameter, s.hold(v.Text)[0])
	case Blob:
		blob := s.hold(v.Text)[0]
		s.failed |= sqlite3.Xsqlite3_bind_blob(s.tls, s.handle, parameter, blob.start, blob.size, sqlite3.SQLITE_STATIC)
	}
}

// step reports whether there is another row.
func (s *statement) step() (bool, error) {
	if s.failed != 0 {
		return false, cError{int(s.failed), "a value could not be passed to SQLite"}
	}
	switch sqlite3.Xsqlite3_step(s.tls, s.handle) {
	case sqlite3.SQLITE_ROW:
		return true, nil
	case sqlite3.SQLITE_DONE:
		return false, nil
	}
	return false, s.lastError()
}

func (s *statement) reset() { sqlite3.Xsqlite3_reset(s.tls, s.handle) }

func (s *statement) changes() int64 { return sqlite3.Xsqlite3_changes64(s.tls, s.db) }

func (s *statement) onlyReads() bool { return sqlite3.Xsqlite3_stmt_readonly(s.tls, s.handle) != 0 }

func (s *statement) columns() []string {
	names := make([]string, sqlite3.Xsqlite3_column_count(s.tls, s.handle))
	for i := range names {
		names[i] = libc.GoString(sqlite3.Xsqlite3_column_name(s.tls, s.handle, int32(i)))
	}
	return names
}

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
		return Value{Kind: Real, Real: sqlite3.Xsqlite3_column_double(r.s.tls, r.s.handle, column)}
	case sqlite3.SQLITE_TEXT:
		return Str(r.Text(column))
	case sqlite3.SQLITE_BLOB:
		return Value{Kind: Blob, Text: r.Text(column)}
	}
	return Value{}
}
