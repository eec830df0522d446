package input

import (
	"bytes"
	"io"
)

// jsonObjects finds where each object of a JSON file starts and ends.
type jsonObjects struct {
	*scanner
	started bool
	// byLine is set for JSON Lines, where a broken line spoils only itself.
	byLine  bool
	inArray bool
}

func (j *jsonObjects) next(r *Record) error {
	j.skipJSONSpace()
	if !j.started {
		head := j.peek(4096)
		first := bytes.TrimSpace(head[:lineEnd(head)])
		indented := lineEnd(head) < len(head) && bytes.HasPrefix(bytes.TrimSpace(head[lineEnd(head):]), []byte(`"`))
		j.started = true
		j.byLine = !bytes.HasPrefix(first, []byte("[")) && !indented
	}
	if j.byLine {
		return j.nextLine(r)
	}
	for ; len(j.rest) > 0; j.skipJSONSpace() {
		switch c := j.rest[0]; {
		case c == '[' && !j.inArray, c == ']' && j.inArray:
			j.inArray = !j.inArray
		case c != ',':
			return j.nextValue(r)
		}
		j.rest = j.rest[1:]
	}
	if j.inArray && j.failure() == nil {
		return damaged("JSON", io.ErrUnexpectedEOF)
	}
	return j.err
}

func (j *jsonObjects) nextValue(r *Record) error {
	r.reset(j.line)
	end, deep := valueEnd(j.rest)
	for !deep && end == len(j.rest) && j.more() {
		end, deep = valueEnd(j.rest)
	}
	switch {
	case deep:
		return tooDeep(r.Line)
	case end == len(j.rest) && j.failure() != nil:
		return j.failure()
	case end > MaxRecord:
		return recordTooLong(r.Line)
	case end == 0:
		return &Error{Line: r.Line, Cause: "not valid JSON: a bracket closes that was never opened"}
	}
	r.Raw, j.rest = j.rest[:end], j.rest[end:]
	j.line += countLineEnds(r.Raw)
	return nil
}

// valueEnd returns the length of the value that b starts with, or of b if the
// value does not end in it. It checks nothing but the depth.
func valueEnd(b []byte) (end int, deep bool) {
	depth, inString := 0, false
	for i := 0; i < len(b); i++ {
		switch c := b[i]; {
		case inString && c == '\\':
			i++
		case c == '"':
			inString = !inString
			if !inString && depth == 0 {
				return i + 1, false
			}
		case inString:
		case c == '{' || c == '[':
			depth++
			if depth > maxDepth {
				return i, true
			}
		case depth == 0 && (c == '}' || c == ']' || c == ',' || c <= ' '):
			return i, false
		case c == '}' || c == ']':
			depth--
			if depth == 0 {
				return i + 1, false
			}
		}
	}
	return len(b), false
}
