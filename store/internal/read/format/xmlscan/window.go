package xmlscan

import (
	"bytes"
	"io"
	"slices"
)

// bufferSize is the least that a window reads at once.
const bufferSize = 32 << 10

// window is the part of a text that is in memory. It grows to hold whatever has not been skipped.
type window struct {
	text io.Reader
	// err says why no more can be read.
	err error
	// buffer has been skipped up to next.
	buffer []byte
	next   int
	// lineEnds counts the line ends from the start of the text to the index counted in the buffer.
	lineEnds, counted int
}

// rest returns the bytes that have been read and not skipped. They are valid until more are read.
func (w *window) rest() []byte { return w.buffer[w.next:] }

func (w *window) skip(n int) { w.next += n }

// holds reads until the rest has n bytes, and reports whether it could.
func (w *window) holds(n int) bool {
	for len(w.buffer)-w.next < n {
		if !w.fill() {
			return false
		}
	}
	return true
}

// fill adds to the rest, and reports whether more may have come.
func (w *window) fill() bool {
	if w.err != nil {
		return false
	}
	if w.next > 0 {
		w.countLines()
		w.buffer = w.buffer[:copy(w.buffer, w.rest())]
		w.next, w.counted = 0, 0
	}
	w.buffer = slices.Grow(w.buffer, bufferSize)
	var added int
	added, w.err = w.text.Read(w.buffer[len(w.buffer):cap(w.buffer)])
	w.buffer = w.buffer[:len(w.buffer)+added]
	return true
}

// line returns that of the first byte of the rest, from 1.
func (w *window) line() int {
	w.countLines()
	return w.lineEnds + 1
}

func (w *window) countLines() {
	w.lineEnds += bytes.Count(w.buffer[w.counted:w.next], []byte("\n"))
	w.counted = w.next
}
