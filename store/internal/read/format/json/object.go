package json

import (
	"bytes"
	"errors"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/tally/tally/store/internal/read/format/accesslog"
	"github.com/tally/tally/store/internal/read/record"
)

var (
	// lenient lets the decoder pass what does harm only in a cell that is used.
	lenient    = []jsontext.Options{jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true)}
	errTooDeep = errors.New("too deep")
)

// objectParser takes an object apart into named values.
type objectParser struct {
	// members are those of the latest object. They refer to its text and to partNames.
	members   []member
	partNames []byte

	// text is what is being parsed. The decoder reads it through unread.
	text    []byte
	unread  bytes.Buffer
	decoder jsontext.Decoder
}

// parse reads the value that a text starts with, and returns how far it got. Only an object has members.
func (p *objectParser) parse(text []byte) (end int, err error) {
	p.members = p.members[:0]
	p.partNames = p.partNames[:0]
	p.text = text
	p.unread = *bytes.NewBuffer(text)
	p.decoder.Reset(&p.unread, lenient...)

	_, err = p.readValue(nil, true)
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		return int(syntax.ByteOffset), syntax.Err
	}
	return p.offset(), err
}

func (p *objectParser) offset() int { return int(p.decoder.InputOffset()) }

// readValue reads a value and returns it as written. The name is nil for the whole record and for an item of a list.
// If the value is an object and keepMembers is set, its members are added under that name.
func (p *objectParser) readValue(name []byte, keepMembers bool) ([]byte, error) {
	switch p.decoder.PeekKind() {
	case '{':
		return p.readObject(name, keepMembers)
	case '[':
		return p.readList(name)
	}
	return p.readScalar()
}

func (p *objectParser) readScalar() ([]byte, error) {
	value, err := p.decoder.ReadValue()
	end := p.offset()
	return p.text[end-len(value) : end], err
}

func (p *objectParser) readObject(name []byte, keepMembers bool) ([]byte, error) {
	start, err := p.readOpening()
	if err != nil {
		return nil, err
	}
	for !p.isAtClosing() {
		if err := p.readMember(name, keepMembers); err != nil {
			return nil, err
		}
	}
	return p.readClosing(start)
}

// readList returns a list as written. But if the list is a part that holds just one string, it returns that string,
// since servers log each header of a request as such a list.
func (p *objectParser) readList(name []byte) ([]byte, error) {
	isPart := name != nil && p.decoder.StackDepth() > 1
	start, err := p.readOpening()
	if err != nil {
		return nil, err
	}
	var item []byte
	items := 0
	for !p.isAtClosing() {
		item, err = p.readValue(nil, false)
		if err != nil {
			return nil, err
		}
		items++
	}
	list, err := p.readClosing(start)
	if err != nil {
		return nil, err
	}
	if isPart && items == 1 && item[0] == '"' {
		return item, nil
	}
	return list, nil
}

// readOpening reads the bracket that opens an object or a list, and returns where it stands.
func (p *objectParser) readOpening() (start int, err error) {
	if _, err := p.decoder.ReadToken(); err != nil {
		return 0, err
	}
	if p.decoder.StackDepth() > record.MaxDepth {
		return 0, errTooDeep
	}
	return p.offset() - 1, nil
}

func (p *objectParser) isAtClosing() bool {
	kind := p.decoder.PeekKind()
	return kind == '}' || kind == ']'
}

// readClosing reads a closing bracket, and returns all the text from start to there.
func (p *objectParser) readClosing(start int) ([]byte, error) {
	if _, err := p.decoder.ReadToken(); err != nil {
		return nil, err
	}
	return p.text[start:p.offset()], nil
}

// readMember reads a key and its value. The parent is the name of the object that holds them.
func (p *objectParser) readMember(parent []byte, keep bool) error {
	key, err := p.readScalar()
	if err != nil {
		return err
	}
	name := unquote(key)
	isPart := parent != nil
	if isPart {
		name = p.partName(parent, name)
	}
	keep = keep && len(name) <= record.MaxColumnName
	value, err := p.readValue(name, keep)
	if err != nil {
		return err
	}
	// Of an object that is itself a part, only the values inside are kept.
	isInnerObject := isPart && value[0] == '{'
	if !keep || isInnerObject {
		return nil
	}
	p.members = append(p.members, member{name: name, value: value, isPart: isPart})
	if value[0] == '"' {
		p.addRequestParts(name, value)
	}
	return nil
}

// addRequestParts gives a string the parts method and uri, if it is a request line such as "GET /a HTTP/1.1".
func (p *objectParser) addRequestParts(name, quoted []byte) {
	if !bytes.HasPrefix(quoted, []byte(`"GET `)) && !bytes.Contains(quoted, []byte(" HTTP/")) {
		return
	}
	method, uri, _ := accesslog.SplitRequest(unquote(quoted))
	if len(bytes.TrimLeft(method, "ABCDEFGHIJKLMNOPQRSTUVWXYZ")) > 0 {
		return
	}
	p.members = append(p.members,
		member{name: p.partName(name, []byte("method")), value: method, isPart: true, isPlainText: true},
		member{name: p.partName(name, []byte("uri")), value: uri, isPart: true, isPlainText: true},
	)
}

// partName returns "parent.key". A name that is already too long to be kept is not made longer.
func (p *objectParser) partName(parent, key []byte) []byte {
	if len(parent) > record.MaxColumnName {
		return parent
	}
	start := len(p.partNames)
	p.partNames = append(p.partNames, parent...)
	p.partNames = append(p.partNames, '.')
	p.partNames = append(p.partNames, key...)
	return p.partNames[start:]
}
