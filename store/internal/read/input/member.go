package input

import (
	"bytes"
	"io"
	"iter"
	"path"
	"slices"
	"strings"

	"github.com/tally/tally/store/internal/read/format/content"
	"github.com/tally/tally/store/internal/read/format/zip"
)

// This file opens a member of a zip archive. If that is a gzip or a workbook, what it unpacks to counts towards the
// archive's limit. A gzip does not state its size reliably, so it counts as far as it is read.

// Members returns the names of a zip archive's files, in its order, each with a function that opens it.
// What that returns must be closed.
func (f *File) Members() iter.Seq2[string, func() (*File, error)] {
	return func(yield func(string, func() (*File, error)) bool) {
		for _, member := range f.archive.Members() {
			if !yield(member.Name(), func() (*File, error) { return openMember(member, f.options) }) {
				return
			}
		}
	}
}

// openMember opens a file in an archive, with the options that were given for the archive.
func openMember(member zip.Member, options Options) (*File, error) {
	stored, err := member.Content()
	if err != nil {
		return nil, err
	}
	if options.Format == Zip {
		options.Format = ""
	}
	f, err := openStored(member, stored, options)
	return f, zip.InMember(member.Name(), err)
}

func openStored(member zip.Member, stored content.Opener, options Options) (*File, error) {
	unpacked, isGzipped, err := withoutGzip(stored)
	if err != nil {
		return nil, err
	}
	if isGzipped {
		unpacked = (&gzippedMember{member: member, unpacked: unpacked}).open
	}
	f, err := open(unpacked, isGzipped, options, member.Name())
	if err != nil || f.archive == nil {
		return f, err
	}
	if err := member.UnpacksTo(f.archive.StatedSize()); err != nil {
		f.Close()
		return nil, err
	}
	return f, nil
}

// measureMember counts all of a member that is a gzip. Unpacking is far quicker than parsing, so an archive that is too
// large is refused soon.
func measureMember(member zip.Member) error {
	stored, err := member.Content()
	if err != nil {
		return err
	}
	unpacked, isGzipped, err := withoutGzip(stored)
	if err != nil || !isGzipped {
		return err
	}
	return (&gzippedMember{member: member, unpacked: unpacked}).measure()
}

// gzippedMember is a member that is a gzip.
type gzippedMember struct {
	member   zip.Member
	unpacked content.Opener
	// isMeasured is set once measure has begun, and fault is what that found.
	isMeasured bool
	fault      error
}

// mostUnmeasured is how much of a gzip is read before the whole is measured. It is more than telling its format takes,
// so a track that is never loaded is not unpacked.
const mostUnmeasured = 1 << 20

// open is a content.Opener.
func (g *gzippedMember) open() (io.Reader, error) {
	r, err := g.unpacked()
	return &countedReader{gzip: g, unpacked: r}, err
}

// measure reads the whole gzip, unless that has been done.
func (g *gzippedMember) measure() error {
	if g.isMeasured {
		return g.fault
	}
	g.isMeasured = true
	r, err := g.open()
	if err != nil {
		return err
	}
	_, g.fault = io.Copy(io.Discard, r)
	return g.fault
}

// countedReader reads a gzippedMember, and tells the archive how far it has come.
type countedReader struct {
	gzip     *gzippedMember
	unpacked io.Reader
	size     int64
}

func (c *countedReader) Read(p []byte) (int, error) {
	if c.size > mostUnmeasured {
		if err := c.gzip.measure(); err != nil {
			return 0, err
		}
	}
	n, err := c.unpacked.Read(p)
	c.size += int64(n)
	if tooLarge := c.gzip.member.UnpacksTo(c.size); tooLarge != nil {
		return 0, tooLarge
	}
	return n, err
}

// mediaExtensions are those of the photos and films that a service's archive has beside the workouts.
var mediaExtensions = strings.Fields(".jpg .jpeg .png .gif .heic .webp .mp4 .mov .m4v .avi")

// holdsNoRecords reports whether a member can be passed over without telling its format. That would read through a run
// of zeros however long, since an access log may start with one.
func holdsNoRecords(member zip.Member) bool {
	if slices.Contains(mediaExtensions, path.Ext(zip.CleanName(member.Name()))) {
		return true
	}
	stored, err := member.Content()
	if err != nil || !member.IsPastLimit() {
		return false
	}
	head, err := stored.Head()
	return err == nil && len(bytes.Trim(head, "\x00")) == 0
}

func isNamedAsTrack(member zip.Member) bool {
	name := strings.TrimSuffix(zip.CleanName(member.Name()), ".gz")
	return isTrackFormat(Format(strings.TrimPrefix(path.Ext(name), ".")))
}
