package input

import (
	"io"

	"golang.org/x/text/encoding"

	"github.com/tally/tally/store/internal/read/format/accesslog"
	"github.com/tally/tally/store/internal/read/format/content"
	"github.com/tally/tally/store/internal/read/format/html"
	"github.com/tally/tally/store/internal/read/format/zip"
	"github.com/tally/tally/store/internal/read/record"
	"github.com/tally/tally/store/problem"
)

//go:fix inline
type Error = problem.Problem

//go:fix inline
type LogFormat = accesslog.Format

//go:fix inline
type Record = record.Record

//go:fix inline
type Kind = record.Kind

//go:fix inline
type Reader = record.Reader

//go:fix inline
type View = record.View

//go:fix inline
type Role = record.Role

//go:fix inline
type Layout = record.Layout

//go:fix inline
const Text = record.Text

//go:fix inline
const Number = record.Number

//go:fix inline
const NoValue = record.NoValue

//go:fix inline
const Unheaded = record.Unheaded

//go:fix inline
const Unread = record.Unread

//go:fix inline
const Name = record.Name

//go:fix inline
const Date = record.Date

//go:fix inline
const Count = record.Count

//go:fix inline
const Distance = record.Distance

//go:fix inline
const MaxColumns = record.MaxColumns

//go:fix inline
const MaxRecord = record.MaxBytes

//go:fix inline
func IsFault(err error) bool { return record.IsFault(err) }

//go:fix inline
func EncodingRemedies() []problem.Remedy { return content.EncodingRemedies() }

//go:fix inline
func ParseEncoding(name string) (encoding.Encoding, bool) { return content.ParseEncoding(name) }

//go:fix inline
func ParseLogFormat(text string) (*accesslog.Format, bool) { return accesslog.ParseFormat(text) }

//go:fix inline
func SplitRequest(request []byte) ([]byte, []byte, []byte) { return accesslog.SplitRequest(request) }

//go:fix inline
func ReadTitle(page *io.SectionReader, given encoding.Encoding) (string, error) {
	return html.ReadTitle(page, given)
}

//go:fix inline
func InMember(name string, err error) error { return zip.InMember(name, err) }

//go:fix inline
func MemberCause(name, cause string) string { return zip.MemberCause(name, cause) }
