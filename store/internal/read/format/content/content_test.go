package content_test

import (
	"io"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"

	"github.com/tally/tally/store/internal/read/format/content"
	"github.com/tally/tally/store/internal/read/format/formattest"
	"github.com/tally/tally/store/internal/read/input"
	"github.com/tally/tally/store/internal/read/record"
)

func TestBytesThatAreNotUTF8PassThrough(t *testing.T) {
	for _, text := range []string{"é,caf\xe9\n", "\ufeffé,caf\xe9\n", `{"a":"é","b":"caf` + "\xe9\"}\n"} {
		for _, given := range []encoding.Encoding{nil, unicode.UTF8} {
			got := formattest.Table(t, text, input.Options{Encoding: given})
			if !strings.HasSuffix(got, "é|caf\xe9") {
				t.Errorf("%q gave %q", text, got)
			}
		}
	}
}

func TestByteOrderMarkBeatsTheGivenEncoding(t *testing.T) {
	for _, e := range []encoding.Encoding{
		unicode.UTF8BOM,
		unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
		utf32.UTF32(utf32.LittleEndian, utf32.UseBOM),
		utf32.UTF32(utf32.BigEndian, utf32.UseBOM),
	} {
		saved, _ := e.NewEncoder().String("мята,1\n")
		if got := formattest.Table(t, saved, input.Options{Encoding: charmap.Windows1252}); got != "мята|1" {
			t.Errorf("%s gave %q", e, got)
		}
	}
}

func TestNamesOfEncodings(t *testing.T) {
	for _, c := range []struct{ names, saved, want string }{
		{"cp850 CP-850 ibm850 850 cp858", "\x9b", "ø"},
		{"cp437 IBM437 oem437", "\x9b", "¢"},
		{"cp932 ms932 windows-932 shift_jis Shift-JIS sjis", "\x96\x95\x92\x83", "抹茶"},
		{"macroman mac_roman Mac-Roman macintosh", "\x8e", "é"},
		{"utf-8-sig utf_8_sig UTF8 utf_8 65001", "é", "é"},
		{"latin-1 latin_1 iso-8859-1 ISO8859_1 win1252 cp1252", "\x80", "€"},
		{"win-1251 Windows-1251 1251", "\xff", "я"},
		{"koi8-r koi8_r KOI8R", "\xd1", "я"},
		{"utf16 utf-16-le UTF-16LE", "\x4f\x04", "я"},
	} {
		for name := range strings.FieldsSeq(c.names) {
			e, ok := content.ParseEncoding(name)
			if !ok || formattest.Table(t, c.saved, input.Options{Encoding: e}) != c.want {
				t.Errorf("%s does not read %q", name, c.want)
			}
		}
	}
	for _, name := range []string{"", "cp1", "utf-7", "iso-2022-kr"} {
		if _, ok := content.ParseEncoding(name); ok {
			t.Errorf("%q is accepted", name)
		}
	}
}

func TestFileThatShrankIsNotCalledDamaged(t *testing.T) {
	shrunk := io.NewSectionReader(strings.NewReader("abc"), 0, 4)
	_, err := content.Of(shrunk).Head()
	err = content.Damaged("csv", err)
	if !content.IsReadError(err) || record.IsFault(err) {
		t.Errorf("got %#v", err)
	}
}
