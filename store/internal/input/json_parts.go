package input

import "bytes"

// An object that is keyed by ids would otherwise bring new columns without end.
const maxParts, maxPartName = 1000, 200

// splitParts gives a column to each plain value inside a value, named by the keys that lead to it.
// A request line, such as "GET /a HTTP/1.1", has the parts method and uri.
func (j *jsonReader) splitParts(name, value []byte) {
	switch {
	case len(name) > maxPartName:
	case value[0] == '{':
		for key, inner := range members(value) {
			j.addPart(append(append(name, '.'), key...), inner)
		}
	case value[0] == '"' && bytes.Contains(value, []byte(" HTTP/")):
		method, rest := cutWord(unquote(value))
		uri, protocol, _ := bytes.Cut(rest, []byte(" HTTP/"))
		if len(method) > 0 && len(bytes.TrimLeft(method, "ABCDEFGHIJKLMNOPQRSTUVWXYZ")) == 0 && len(protocol) <= len("1.1") {
			j.setPart(append(name, ".method"...), method, Text)
			j.setPart(append(name, ".uri"...), uri, Text)
		}
	}
}

func (j *jsonReader) addPart(name, value []byte) {
	// A header of a request is a list, nearly always of one.
	if value[0] == '[' {
		list := bytes.TrimSpace(value[1 : len(value)-1])
		if end, _ := valueEnd(list); end > 0 && end == len(list) && list[0] == '"' {
			value = list
		}
	}
	if value[0] != '{' {
		text, kind := jsonCell(value)
		j.setPart(name, text, kind)
	}
	j.splitParts(name, value)
}

func (j *jsonReader) setPart(name, text []byte, kind Kind) {
	keys := j.keys
	if column, ok := keys.parts.column[string(name)]; ok && keys.complete {
		j.record.Set(len(keys.own.names)+column, text, kind)
	} else if !ok && !keys.complete && len(keys.parts.names) < maxParts {
		keys.parts.place(string(name))
	}
}
