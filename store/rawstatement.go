package store

import (
	"fmt"
	"reflect"

	"modernc.org/libc"
	sqlite3 "modernc.org/sqlite/lib"
)

// rawConnection is SQLite's own interface to an open connection. It is used
// only to insert many rows: database/sql boxes and copies each value, which
// takes longer than storing it.
type rawConnection struct {
	tls *libc.TLS
	db  uintptr
}

// raw calls use while nothing else can use the connection.
func (t tx) raw(use func(rawConnection) error) error {
	conn, err := t.conn.Conn(t.ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	return conn.Raw(func(driverConn any) error {
		// The driver does not export its handle. Every test of a load pins this field.
		handle := reflect.ValueOf(driverConn).Elem().FieldByName("db")
		if handle.Kind() != reflect.Uintptr {
			return fmt.Errorf("the driver's %T has no handle", driverConn)
		}
		c := rawConnection{libc.NewTLS(), uintptr(handle.Uint())}
		defer c.tls.Close()
		return use(c)
	})
}

// rawError is an error from a rawConnection.
type rawError struct {
	code int
	text string
}

func (e rawError) Error() string { return e.text }

// Code returns SQLite's result code, as the driver's errors do.
func (e rawError) Code() int { return e.code }

func (c rawConnection) lastError() error {
	return rawError{int(sqlite3.Xsqlite3_errcode(c.tls, c.db)), libc.GoString(sqlite3.Xsqlite3_errmsg(c.tls, c.db))}
}

// rawText is text in memory that SQLite can read and Go does not move.
type rawText struct {
	start uintptr
	size  int32
}

var rawNull rawText

// texts copies words out of Go's memory, until free is called.
func (c rawConnection) texts(words []string) (texts []rawText, free func(), err error) {
	size := 1
	for _, word := range words {
		size += len(word)
	}
	start := sqlite3.Xsqlite3_malloc64(c.tls, uint64(size))
	if start == 0 {
		return nil, nil, rawError{sqlite3.SQLITE_NOMEM, "out of memory"}
	}
	room, used := libc.GoBytes(start, size), 0
	texts = make([]rawText, len(words))
	for i, word := range words {
		texts[i] = rawText{start + uintptr(used), int32(len(word))}
		used += copy(room[used:], word)
	}
	return texts, func() { sqlite3.Xsqlite3_free(c.tls, start) }, nil
}

// rawStatement takes its parameters in order. It must be closed.
type rawStatement struct {
	rawConnection
	handle uintptr
	bound  int32
	failed int32
	// texts holds what each parameter was last bound to, which it keeps from run to run.
	texts []rawText
}

func (c rawConnection) prepare(query string) (*rawStatement, error) {
	text, free, err := c.texts([]string{query})
	if err != nil {
		return nil, err
	}
	defer free()
	handle := c.tls.Alloc(8)
	defer c.tls.Free(8)
	if sqlite3.Xsqlite3_prepare_v2(c.tls, c.db, text[0].start, text[0].size, handle, 0) != sqlite3.SQLITE_OK {
		return nil, c.lastError()
	}
	s := &rawStatement{rawConnection: c, handle: libc.AtomicLoadPUintptr(handle)}
	s.texts = make([]rawText, sqlite3.Xsqlite3_bind_parameter_count(c.tls, s.handle)+1)
	return s, nil
}

func (s *rawStatement) close() { sqlite3.Xsqlite3_finalize(s.tls, s.handle) }

// bindText does not copy the text, which must last until the statement is closed.
func (s *rawStatement) bindText(t rawText) {
	if s.bound++; s.texts[s.bound] != t {
		s.texts[s.bound] = t
		s.failed |= sqlite3.Xsqlite3_bind_text(s.tls, s.handle, s.bound, t.start, t.size, sqlite3.SQLITE_STATIC)
	}
}

func (s *rawStatement) bindInteger(n int64) {
	s.bound++
	s.texts[s.bound] = rawText{size: -1}
	s.failed |= sqlite3.Xsqlite3_bind_int64(s.tls, s.handle, s.bound, n)
}

// exec counts the rows changed.
func (s *rawStatement) exec() (int64, error) {
	if s.failed != 0 || sqlite3.Xsqlite3_step(s.tls, s.handle) != sqlite3.SQLITE_DONE {
		return 0, s.lastError()
	}
	s.bound = 0
	sqlite3.Xsqlite3_reset(s.tls, s.handle)
	return sqlite3.Xsqlite3_changes64(s.tls, s.db), nil
}
