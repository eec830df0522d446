package overlap

import (
	"cmp"
	"io"
	"maps"
	"slices"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/stage"
)

// File is a file that is being loaded.
type File struct {
	Print
	Staged  *stage.File
	Content Content
	Flags   FlagKind
	// SharesName is set if its Name was given to all the files of a pattern, and not to it in particular.
	SharesName bool

	// former is its print in the hashes of format 5.
	former Print
}

// Content reads a file again.
type Content interface {
	// TextAt returns one of its records as written.
	TextAt(stage.Place) ([]byte, error)
	// PrefixWith returns the lines at its start whose bytes have a digest, or nil if none do.
	PrefixWith(digest uint64) (*Prefix, error)
}

// NewFile describes a staged file, given the Path, Name, Scope and Bytes of its print.
func NewFile(staged *stage.File, origin Print, content Content) (*File, error) {
	who, err := staged.Who(mostWho)
	if err != nil {
		return nil, err
	}
	headText, err := read(staged.Written(), 0, Ends)
	if err != nil {
		return nil, err
	}
	f := &File{Staged: staged, Content: content}
	f.Print = Print{
		Path: origin.Path, Name: origin.Name, Scope: origin.Scope, Bytes: origin.Bytes,
		Records: staged.Count, BadRows: staged.BadCount,
		Span: staged.Span, FirstSecond: staged.FirstSecond,
		Who:      slices.Sorted(maps.Keys(who)),
		HeadText: headText, RecordSum: staged.RecordSum, ValueSum: staged.ValueSum,
		OpenLine: staged.Open.Line, OpenText: staged.Open.Text,
	}
	f.former = f.Print
	f.former.Former, f.former.RecordSum = true, staged.FormerSum
	return f, cmp.Or(f.readEnds(&f.Print), f.readEnds(&f.former))
}

func (f *File) readEnds(p *Print) (err error) {
	p.Head, err = read(f.Hashes(p.Former), 0, Ends)
	if err != nil {
		return err
	}
	p.Tail, err = read(f.Hashes(p.Former), max(f.Records-Ends, 0), Ends)
	return err
}

// As returns the file's print, in the hashes of format 5 if former is set.
func (f *File) As(former bool) *Print {
	if former {
		return &f.former
	}
	return &f.Print
}

// Hashes returns the hash of each record, that of format 5 if former is set.
func (f *File) Hashes(former bool) *io.SectionReader {
	if former {
		return f.Staged.Former()
	}
	return f.Staged.Hashes()
}

// firstRecords returns enough of the file's start to tell whether chance could repeat it.
func (f *File) firstRecords() (records, error) { return f.Staged.FirstRecords(64) }

// eachDay passes on the position and day of each record, from a position on.
func (f *File) eachDay(from int64, use func(position int64, day cell.Day)) error {
	return f.Staged.Each(from, func(start int64, b *stage.Batch) error {
		for i, row := range b.Rows {
			use(start+int64(i), row.Day)
		}
		return nil
	})
}

// headInCommon counts the first records, up to Ends, that the file and a print have alike.
func (f *File) headInCommon(p *Print) int { return matching(f.As(p.Former).Head, p.Head) }
