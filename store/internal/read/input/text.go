package input

import (
	"bytes"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/ianaindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"

	"github.com/tally/tally/store/problem"
)

const bom = "\xef\xbb\xbf"

var byteOrderMarks = []struct {
	mark     string
	encoding encoding.Encoding
}{
	{bom, unicode.UTF8},
	{"\xff\xfe\x00\x00", utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM)},
	{"\x00\x00\xfe\xff", utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM)},
	{"\xff\xfe", unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)},
	{"\xfe\xff", unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)},
}

// encodingOf returns the encoding of the byte order mark that a text starts with, or else the given one.
func encodingOf(head []byte, given encoding.Encoding) encoding.Encoding {
	for _, m := range byteOrderMarks {
		if bytes.HasPrefix(head, []byte(m.mark)) {
			return m.encoding
		}
	}
	return given
}

// text returns the content from its start, as UTF-8. Bytes that are not valid in a
// UTF-8 file pass unchanged, so that they do harm only in a cell that is stored.
func (f *File) text() (io.Reader, error) {
	r, err := f.content()
	if err != nil || f.encoding == nil || f.encoding == unicode.UTF8 {
		return r, err
	}
	return f.encoding.NewDecoder().Reader(r), nil
}

// Encoding names the encoding that the file is read in.
func (f *File) Encoding() string {
	if f.encoding == nil {
		return "UTF-8"
	}
	name, _, _ := strings.Cut(fmt.Sprint(f.encoding), " (")
	return strings.Replace(name, "Windows ", "Windows-", 1)
}

// EncodingRemedies returns the ways out for text that is not UTF-8.
func EncodingRemedies() []problem.Remedy {
	return []problem.Remedy{
		problem.WithFlag("if it is in a Western European language, add", "encoding", "windows-1252"),
		problem.WithFlag("in Polish, Czech or Hungarian,", "encoding", "windows-1250"),
		problem.WithFlag("in Russian or Ukrainian,", "encoding", "windows-1251"),
		problem.WithFlag("in Greek,", "encoding", "windows-1253"),
	}
}

// encodingAliases maps the names that Windows, Python and iconv use, without
// their punctuation, to those of the web's or IANA's list.
var encodingAliases = map[string]string{
	"utf8sig": "utf-8", "utf8bom": "utf-8", "cp65001": "utf-8",
	"utf16": "utf-16", "utf16le": "utf-16le", "utf16be": "utf-16be", "cp1200": "utf-16le", "cp1201": "utf-16be",
	"macroman": "macintosh", "macosroman": "macintosh", "cp10000": "macintosh", "maccyrillic": "x-mac-cyrillic",
	"cp932": "shift_jis", "shiftjis": "shift_jis", "cp936": "gbk", "cp949": "euc-kr", "cp950": "big5",
	"cp874": "windows-874", "cp858": "ibm00858", "koi8r": "koi8-r", "koi8u": "koi8-u", "latin9": "iso-8859-15",
}

var (
	encodingPunctuation = strings.NewReplacer("-", "", "_", "", " ", "")
	codePage            = pattern(`^(?:windows|win|ms|ibm|dos|oem)?(\d+)$`)
)

// ParseEncoding returns the encoding with a name such as utf-8, cp850 or macroman, in any case.
func ParseEncoding(name string) (encoding.Encoding, bool) {
	name = strings.ToLower(name)
	bare := codePage().ReplaceAllString(encodingPunctuation.Replace(name), "cp$1")
	spellings := []string{name, strings.ReplaceAll(name, "_", "-"), bare, encodingAliases[bare]}
	// The web's list comes first, since it reads Latin-1 as Windows-1252. IANA's adds the DOS code pages.
	for _, lookUp := range []func(string) (encoding.Encoding, error){htmlindex.Get, ianaindex.IANA.Encoding} {
		for _, spelling := range spellings {
			if e, _ := lookUp(spelling); e != nil && e != encoding.Replacement {
				return e, true
			}
		}
	}
	return nil, false
}
