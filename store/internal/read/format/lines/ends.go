package lines

import "bytes"

// End returns where the first line of a text ends, which is the text's length if it has no line end.
func End(text []byte) int {
	if end := bytes.IndexAny(text, "\r\n"); end >= 0 {
		return end
	}
	return len(text)
}

// CountEnds counts the line ends in a text.
func CountEnds(text []byte) int {
	return bytes.Count(text, []byte("\n")) + bytes.Count(text, []byte("\r")) - bytes.Count(text, []byte("\r\n"))
}

// pieceEnd is like End, but also stops at a NUL.
func pieceEnd(text []byte) int {
	for i, c := range text {
		// One comparison rules out nearly every byte.
		if c > '\r' {
			continue
		}
		if c == '\n' || c == '\r' || c == 0 {
			return i
		}
	}
	return len(text)
}

func isBlank(line []byte) bool {
	return len(bytes.TrimSpace(bytes.TrimRight(line, DOSEndOfFile))) == 0
}

// isCodeFence reports whether the first line of a text is like Markdown's ``` or ```csv.
func isCodeFence(text []byte) bool {
	return len(bytes.TrimLeft(text[:End(text)], "`abcdefghijklmnopqrstuvwxyz")) == 0
}
