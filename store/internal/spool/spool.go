// Package spool holds bytes that may not fit in memory. It takes them in order, keeps the first in memory and the rest
// in a temporary file, and gives any of them back. Start with Buffer.
package spool

import (
	"io"
	"os"
)

const (
	// maxInMemory is how many bytes stay out of the temporary file. It is enough that a small load needs no such file.
	maxInMemory = 2 << 20
	// writeBufferSize is how many bytes are gathered for one write to the file.
	writeBufferSize = 64 << 10
)

// Buffer is written at its end and read anywhere. Its zero value is empty. It must be closed.
type Buffer struct {
	// The bytes stand in this order: those in memory, those in the file, and those waiting to be written to it.
	inMemory []byte
	file     *os.File
	fileSize int64
	waiting  []byte
}

// Size returns the number of bytes written.
func (b *Buffer) Size() int64 { return int64(len(b.inMemory)) + b.fileSize + int64(len(b.waiting)) }

// Write appends p. After an error, the buffer can only be closed.
func (b *Buffer) Write(p []byte) (int, error) {
	kept := min(len(p), maxInMemory-len(b.inMemory))
	b.inMemory = append(b.inMemory, p[:kept]...)
	rest := p[kept:]
	if len(b.waiting)+len(rest) < writeBufferSize {
		b.waiting = append(b.waiting, rest...)
		return len(p), nil
	}
	if err := b.flush(); err != nil {
		return kept, err
	}
	if err := b.writeToFile(rest); err != nil {
		return kept, err
	}
	return len(p), nil
}

// ReadAt implements io.ReaderAt.
func (b *Buffer) ReadAt(p []byte, offset int64) (int, error) {
	fromMemory := 0
	if offset < int64(len(b.inMemory)) {
		fromMemory = copy(p, b.inMemory[offset:])
	}
	if fromMemory == len(p) {
		return fromMemory, nil
	}
	if err := b.flush(); err != nil {
		return fromMemory, err
	}
	if b.file == nil {
		return fromMemory, io.EOF
	}
	fromFile, err := b.file.ReadAt(p[fromMemory:], offset+int64(fromMemory)-maxInMemory)
	return fromMemory + fromFile, err
}

// Close frees the buffer, which is then empty.
func (b *Buffer) Close() {
	if b.file != nil {
		_ = b.file.Close()
		_ = os.Remove(b.file.Name())
	}
	*b = Buffer{}
}

func (b *Buffer) flush() error {
	err := b.writeToFile(b.waiting)
	b.waiting = b.waiting[:0]
	return err
}

func (b *Buffer) writeToFile(p []byte) error {
	if len(p) == 0 {
		return nil
	}
	if b.file == nil {
		file, err := os.CreateTemp("", "tally-")
		if err != nil {
			return fileFailure(err)
		}
		// Without a name, the file goes when the process does, however that ends.
		// Windows refuses this, so Close tries again.
		_ = os.Remove(file.Name())
		b.file = file
	}
	n, err := b.file.Write(p)
	b.fileSize += int64(n)
	if err != nil {
		return fileFailure(err)
	}
	return nil
}
