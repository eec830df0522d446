// Package spool holds bytes that may not fit in memory.
package spool

import (
	"fmt"
	"io"
	"os"
)

// inMemory is how much of a Buffer stays out of the temporary file.
const inMemory = 2 << 20

// Buffer is written at its end and read anywhere. Its zero value is empty.
type Buffer struct {
	head    []byte
	file    *os.File
	onDisk  int64
	pending []byte
}

// Size returns the number of bytes written.
func (b *Buffer) Size() int64 { return int64(len(b.head)+len(b.pending)) + b.onDisk }

// Write appends p.
func (b *Buffer) Write(p []byte) (int, error) {
	n := min(len(p), inMemory-len(b.head))
	b.head = append(b.head, p[:n]...)
	p = p[n:]
	if len(b.pending)+len(p) < 64<<10 {
		b.pending = append(b.pending, p...)
		return n + len(p), nil
	}
	err := b.flush()
	if err == nil {
		err = b.writeFile(p)
	}
	return n + len(p), err
}

func (b *Buffer) flush() error {
	pending := b.pending
	b.pending = pending[:0]
	return b.writeFile(pending)
}

func (b *Buffer) writeFile(p []byte) error {
	if len(p) == 0 {
		return nil
	}
	if b.file == nil {
		file, err := os.CreateTemp("", "tally-")
		if err != nil {
			return failure(err)
		}
		// Without a name, the file goes when the process does, however that ends.
		// Windows refuses this, so Close tries again.
		_ = os.Remove(file.Name())
		b.file = file
	}
	n, err := b.file.Write(p)
	b.onDisk += int64(n)
	return failure(err)
}

// ReadAt implements io.ReaderAt.
func (b *Buffer) ReadAt(p []byte, offset int64) (n int, err error) {
	if offset < int64(len(b.head)) {
		n = copy(p, b.head[offset:])
	}
	if n == len(p) {
		return n, nil
	}
	if err := b.flush(); err != nil {
		return n, err
	}
	if b.file == nil {
		return n, io.EOF
	}
	more, err := b.file.ReadAt(p[n:], offset+int64(n)-inMemory)
	return n + more, err
}

// Close frees the buffer, which is then empty.
func (b *Buffer) Close() {
	if b.file != nil {
		_ = b.file.Close()
		_ = os.Remove(b.file.Name())
	}
	*b = Buffer{}
}

func failure(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("temporary file (set TMPDIR to put it elsewhere): %w", err)
}
