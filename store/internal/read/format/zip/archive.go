// Package zip opens a zip archive, which may be a workbook or hold files in the other formats.
//
// It takes an archive's bytes, and gives its members by name or as a list. Start with Open. It gives no records
// itself: the package input chooses the member to load, and the package xlsx reads a workbook's parts.
package zip

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"math"
	"path"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/unicode/norm"

	"github.com/tally/tally/store/internal/read/format/content"
	"github.com/tally/tally/store/internal/spool"
	"github.com/tally/tally/store/problem"
)

// maxUnpacked bounds what is read of an archive, since a small one can hold enough to fill a disk.
const maxUnpacked = 2 << 30

var errTooLarge = &problem.Problem{
	Cause: "the file unpacks past the limit of 2 GiB",
	Hint:  "a CSV file has no limit: save a workbook as one, or take the table out of an archive",
}

// maxDirectory bounds the list of an archive's files, which is held in memory. It has room for some 100,000.
const maxDirectory = 16 << 20

var errLongDirectory = &problem.Problem{
	Cause: "the archive's list of files is over the limit of 16 MiB",
	Hint:  UnpackHint,
}

// IsStart reports whether a file starts as an archive does: with a member or, if it has none, with its last record.
func IsStart(head []byte) bool {
	return bytes.HasPrefix(head, []byte("PK\x03\x04")) || bytes.HasPrefix(head, []byte("PK\x05\x06"))
}

// Archive is an open zip file.
type Archive struct {
	files []*zip.File
	// byName has the files by their CleanName.
	byName map[string]*zip.File
	// copied holds the archive's bytes if they came as a stream, as from a gzip, since they are read out of order.
	copied spool.Buffer
	// counted has the most that each file is known to give when read, and size is the sum of those.
	counted map[*zip.File]uint64
	size    uint64
	// isTooLarge is set once that has passed the limit.
	isTooLarge bool
}

// Open reads an archive's directory. The Archive must be closed.
func Open(open content.Opener) (*Archive, error) {
	a := &Archive{byName: map[string]*zip.File{}, counted: map[*zip.File]uint64{}}
	if err := a.readDirectory(open); err != nil {
		a.Close()
		return nil, err
	}
	return a, nil
}

// Close frees what the archive holds. It may be called more than once.
func (a *Archive) Close() { a.copied.Close() }

func (a *Archive) readDirectory(open content.Opener) error {
	section, err := a.openSection(open)
	if err != nil {
		return err
	}
	source := &rationedFile{file: section, left: maxDirectory}
	directory, err := zip.NewReader(source, section.Size())
	if err != nil {
		return err
	}
	// The members are read through it too.
	source.left = math.MaxInt64
	a.files = directory.File
	for _, file := range a.files {
		file.Name = decodedName(file.Name)
		a.byName[CleanName(file.Name)] = file
	}
	return nil
}

// decodedName returns a file's name in UTF-8, with its accents composed. Many programs write UTF-8 without the flag
// that says so, so only a name that cannot be that is taken as code page 437.
func decodedName(name string) string {
	if !utf8.ValidString(name) {
		// Each byte is a character there, so this cannot fail.
		name, _ = charmap.CodePage437.NewDecoder().String(name)
	}
	return norm.NFC.String(name)
}

// count notes that so many bytes of a file are read. It fails if the archive is then over its limit. Each file counts
// once, however often it is read.
func (a *Archive) count(file *zip.File, size uint64) error {
	more := size - min(size, a.counted[file])
	if more > maxUnpacked-a.size {
		a.isTooLarge = true
	} else if more > 0 {
		a.size += more
		a.counted[file] = size
	}
	return a.CheckSize()
}

// CheckSize fails if reading the members has shown the archive to unpack past the limit.
func (a *Archive) CheckSize() error {
	if a.isTooLarge {
		return errTooLarge
	}
	return nil
}

// StatedSize returns what all the files unpack to, in bytes, or just over the limit if that is more.
func (a *Archive) StatedSize() int64 {
	const tooMuch = maxUnpacked + 1
	var total uint64
	for _, file := range a.files {
		total = min(total+min(file.UncompressedSize64, tooMuch), tooMuch)
	}
	return int64(total)
}

// rationedFile fails with errLongDirectory once so many bytes have been read.
type rationedFile struct {
	file io.ReaderAt
	left int64
}

func (r *rationedFile) ReadAt(p []byte, offset int64) (int, error) {
	if r.left <= 0 {
		return 0, errLongDirectory
	}
	r.left -= int64(len(p))
	return r.file.ReadAt(p, offset)
}

// openSection returns the archive's bytes in a form that can be read anywhere. It copies them only if it must.
func (a *Archive) openSection(open content.Opener) (*io.SectionReader, error) {
	r, err := open()
	if err != nil {
		return nil, err
	}
	if section, ok := r.(*io.SectionReader); ok {
		return section, nil
	}
	size, err := io.Copy(&a.copied, io.LimitReader(r, maxUnpacked+1))
	if err != nil {
		return nil, content.ReadError{Err: err}
	}
	if size > maxUnpacked {
		return nil, errTooLarge
	}
	return content.Checked(io.NewSectionReader(&a.copied, 0, size)), nil
}

// CleanName returns a name as names are compared: in lower case, with composed accents and forward slashes, and with
// none at its start.
func CleanName(name string) string {
	name = strings.ReplaceAll(norm.NFC.String(name), `\`, "/")
	return strings.ToLower(strings.TrimPrefix(name, "/"))
}

// Has reports whether the archive has a file with a full name.
func (a *Archive) Has(name string) bool { return a.byName[CleanName(name)] != nil }

// OpenPart opens the file with a full name, for a document that cannot do without it.
func (a *Archive) OpenPart(name string) (io.Reader, error) {
	file := a.byName[CleanName(name)]
	if file == nil {
		return nil, fmt.Errorf("it lacks its part %s", name)
	}
	// The stated size can be trusted, since archive/zip refuses a file that turns out longer.
	if err := a.count(file, file.UncompressedSize64); err != nil {
		return nil, err
	}
	return file.Open()
}

// Members lists the files that a user may mean to load. It leaves out folders, empty and hidden files,
// and the copies of files' attributes that macOS adds.
func (a *Archive) Members() []Member {
	var members []Member
	for _, file := range a.files {
		name := CleanName(file.Name)
		isHidden := strings.HasPrefix(path.Base(name), ".") || strings.HasPrefix(name, "__macosx/")
		if file.UncompressedSize64 > 0 && !isHidden {
			members = append(members, Member{a, file})
		}
	}
	return members
}

// Find returns the member with a name, which may leave out its folders, and reports whether there is one.
// It fails if the name fits several members and is the full name of none.
func (a *Archive) Find(name string) (Member, bool, error) {
	var named []Member
	for _, member := range a.Members() {
		if IsNamed(member.Name(), name) {
			named = append(named, member)
		}
	}
	if len(named) == 0 {
		return Member{}, false, nil
	}
	if exact := a.byName[CleanName(name)]; exact != nil {
		return Member{a, exact}, true, nil
	}
	if len(named) > 1 {
		return Member{}, false, AskToChoose(fmt.Sprintf("several files in the archive are named %q:", name), named)
	}
	return named[0], true, nil
}

// IsNamed reports whether a name stands for a member's full name. It may leave out the folders.
func IsNamed(fullName, name string) bool {
	return name != "" && strings.HasSuffix("/"+CleanName(fullName), "/"+CleanName(name))
}
