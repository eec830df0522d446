package db

import (
	"context"
	"fmt"
	"reflect"
	"time"

	"modernc.org/libc"
	sqlite3 "modernc.org/sqlite/lib"

	"github.com/tally/tally/store/api"
)

// statement is a prepared statement of SQLite's C interface, which only this file and row.go call.
//
// database/sql would not do: it boxes and copies each value, at more than the cost of storing it, and the driver
// turns text in a DATETIME column into a time.
type statement struct {
	ctx context.Context
	// tls is the state of a C thread, which every call takes.
	tls *libc.TLS
	// db and handle are C's pointers to the connection and to the statement.
	db, handle uintptr
	// failed is not 0 once a value could not be bound. The next step reports that, so binding returns no error.
	failed int32
	// allocations are the memory that copyOut has taken.
	allocations []uintptr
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
	text := s.copyOut(sql)[0]
	if s.failed != 0 {
		return s.lastError()
	}
	// SQLite writes the handle through a pointer, which must be to C's memory.
	const pointerSize = 8
	handleAt := s.tls.Alloc(pointerSize)
	defer s.tls.Free(pointerSize)
	code := sqlite3.Xsqlite3_prepare_v2(s.tls, s.db, text.start, text.size, handleAt, 0)
	if code != sqlite3.SQLITE_OK {
		return s.lastError()
	}
	s.handle = libc.AtomicLoadPUintptr(handleAt)
	return nil
}

// interruptEvery is how often an interrupt is repeated. SQLite forgets one that comes before the first step.
const interruptEvery = 10 * time.Millisecond

// interruptOnCancel lets the context end a step that takes long.
func (s *statement) interruptOnCancel() {
	unwatched := make(chan struct{})
	stopped := make(chan struct{})
	stop := context.AfterFunc(s.ctx, func() {
		defer close(stopped)
		tls := libc.NewTLS()
		defer tls.Close()
		for {
			sqlite3.Xsqlite3_interrupt(tls, s.db)
			select {
			case <-unwatched:
				return
			case <-time.After(interruptEvery):
			}
		}
	})
	s.unwatch = func() {
		close(unwatched)
		if !stop() {
			// The interrupts have begun, and must end before the connection is used again.
			<-stopped
		}
	}
}

func (s *statement) close() {
	s.unwatch()
	sqlite3.Xsqlite3_finalize(s.tls, s.handle)
	s.freeTexts()
	s.tls.Close()
}

// lastError returns why the last call failed: the context's error if it has one, and else SQLite's.
func (s *statement) lastError() error {
	if err := s.ctx.Err(); err != nil {
		return err
	}
	return cError{
		code: int(sqlite3.Xsqlite3_errcode(s.tls, s.db)),
		text: libc.GoString(sqlite3.Xsqlite3_errmsg(s.tls, s.db)),
	}
}

// cText is text in memory that SQLite can read and Go does not move. Its zero value is NULL.
type cText struct {
	start uintptr
	size  int32
}

// copyOut copies texts out of Go's memory, all into one allocation. They last until freeTexts.
func (s *statement) copyOut(texts ...string) []cText {
	copies := make([]cText, len(texts))
	// One more byte is for a closing zero. It also gives empty texts an address, which tells them from NULL.
	size := 1
	for _, text := range texts {
		size += len(text)
	}
	start := sqlite3.Xsqlite3_malloc64(s.tls, uint64(size))
	if start == 0 {
		s.failed = sqlite3.SQLITE_NOMEM
		return copies
	}
	s.allocations = append(s.allocations, start)
	room := libc.GoBytes(start, size)
	used := 0
	for i, text := range texts {
		copies[i] = cText{start: start + uintptr(used), size: int32(len(text))}
		used += copy(room[used:], text)
	}
	room[used] = 0
	return copies
}

func (s *statement) freeTexts() {
	for _, allocation := range s.allocations {
		sqlite3.Xsqlite3_free(s.tls, allocation)
	}
	s.allocations = nil
}

// parameters returns the name of each parameter, with its colon. A ? has none.
func (s *statement) parameters() []string {
	names := make([]string, sqlite3.Xsqlite3_bind_parameter_count(s.tls, s.handle))
	for i := range names {
		names[i] = libc.GoString(sqlite3.Xsqlite3_bind_parameter_name(s.tls, s.handle, int32(i+1)))
	}
	return names
}

func (s *statement) bindText(parameter int32, text cText) {
	s.failed |= sqlite3.Xsqlite3_bind_text(s.tls, s.handle, parameter, text.start, text.size, sqlite3.SQLITE_STATIC)
}

func (s *statement) bindInteger(parameter int32, n int64) {
	s.failed |= sqlite3.Xsqlite3_bind_int64(s.tls, s.handle, parameter, n)
}

// bind gives a value to a parameter. Parameters are numbered from 1.
func (s *statement) bind(parameter int32, v Value) {
	switch v.Kind {
	case api.Null:
		s.bindText(parameter, cText{})
	case api.Integer:
		s.bindInteger(parameter, v.Integer)
	case api.Real:
		s.failed |= sqlite3.Xsqlite3_bind_double(s.tls, s.handle, parameter, v.Real)
	case api.Text:
		s.bindText(parameter, s.copyOut(v.Text)[0])
	case api.Blob:
		blob := s.copyOut(v.Text)[0]
		s.failed |= sqlite3.Xsqlite3_bind_blob(s.tls, s.handle, parameter, blob.start, blob.size, sqlite3.SQLITE_STATIC)
	}
}

// step runs the statement to its next row, and reports whether there is one.
func (s *statement) step() (bool, error) {
	if s.failed != 0 {
		return false, cError{code: int(s.failed), text: "a value could not be passed to SQLite"}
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
