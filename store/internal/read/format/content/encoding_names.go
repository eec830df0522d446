package content

import (
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/ianaindex"

	"github.com/tally/tally/store/internal/read/format/lazyregexp"
	"github.com/tally/tally/store/problem"
)

// EncodingRemedies returns the remedies for text that is not UTF-8.
func EncodingRemedies() []problem.Remedy {
	return []problem.Remedy{
		problem.Choice("if it is in a Western European language", "encoding", "windows-1252"),
		problem.WithFlag("in Polish, Czech or Hungarian,", "encoding", "windows-1250"),
		problem.WithFlag("in Russian or Ukrainian,", "encoding", "windows-1251"),
		problem.WithFlag("in Greek,", "encoding", "windows-1253"),
	}
}

// encodingAliases maps the names that Windows, Python and iconv use, without their punctuation,
// to those of the web's or IANA's list.
var encodingAliases = map[string]string{
	"utf8sig": "utf-8", "utf8bom": "utf-8", "cp65001": "utf-8",
	"utf16": "utf-16", "utf16le": "utf-16le", "utf16be": "utf-16be", "cp1200": "utf-16le", "cp1201": "utf-16be",
	"macroman": "macintosh", "macosroman": "macintosh", "cp10000": "macintosh", "maccyrillic": "x-mac-cyrillic",
	"cp932": "shift_jis", "shiftjis": "shift_jis", "cp936": "gbk", "cp949": "euc-kr", "cp950": "big5",
	"cp874": "windows-874", "cp858": "ibm00858", "koi8r": "koi8-r", "koi8u": "koi8-u", "latin9": "iso-8859-15",
}

var (
	encodingPunctuation = strings.NewReplacer("-", "", "_", "", " ", "")
	codePage            = lazyregexp.New(`^(?:windows|win|ms|ibm|dos|oem)?(\d+)$`)
)

// ParseEncoding returns the encoding with a name such as utf-8, cp850 or macroman, in any case.
// It returns nil and false for a name that it does not know.
func ParseEncoding(name string) (encoding.Encoding, bool) {
	name = strings.ToLower(name)
	bare := encodingPunctuation.Replace(name)
	bare = codePage().ReplaceAllString(bare, "cp$1")
	spellings := []string{name, strings.ReplaceAll(name, "_", "-"), bare, encodingAliases[bare]}

	// The web's list comes first, since it reads Latin-1 as Windows-1252. IANA's adds the DOS code pages.
	for _, lookUp := range []func(string) (encoding.Encoding, error){htmlindex.Get, ianaindex.IANA.Encoding} {
		for _, spelling := range spellings {
			found, _ := lookUp(spelling)
			if found != nil && found != encoding.Replacement {
				return found, true
			}
		}
	}
	return nil, false
}
