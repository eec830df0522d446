package zip

import (
	"archive/zip"
	"errors"
	"io"

	"github.com/tally/tally/store/internal/read/format/content"
	"github.com/tally/tally/store/internal/read/record"
	"github.com/tally/tally/store/problem"
)

// encryptedFlag is the bit of a member's flags that says it has a password.
const encryptedFlag = 1

// Member is a file in an archive.
type Member struct {
	archive *Archive
	file    *zip.File
}

// Name returns the member's full name, as the archive spells it.
func (m Member) Name() string { return m.file.Name }

// UnpacksTo notes that a member which is itself packed holds at least so many bytes. It fails if the archive is then
// over its limit. Each member counts once, however often it is read.
func (m Member) UnpacksTo(size int64) error { return m.archive.count(m.file, uint64(size)) }

// IsPastLimit reports whether the member alone is too large to be read.
func (m Member) IsPastLimit() bool { return m.file.UncompressedSize64 > maxUnpacked }

// Content returns what the member unpacks to. It fails if the member is encrypted.
func (m Member) Content() (content.Opener, error) {
	if m.file.Flags&encryptedFlag != 0 {
		return nil, &problem.Problem{
			Cause: "the zip archive is encrypted",
			Hint:  "unpack it with its password, and load the files that it holds",
		}
	}
	return m.open, nil
}

func (m Member) open() (io.Reader, error) {
	r, err := m.file.Open()
	if errors.Is(err, zip.ErrAlgorithm) {
		return nil, &problem.Problem{Cause: "it is packed by a method other than Deflate", Hint: UnpackHint}
	}
	if err != nil {
		return nil, content.Damaged("zip", err)
	}
	return &unpacker{member: m, unpacked: r}, nil
}

// mostGlimpsed is how much of a member is read before all of it counts towards the limit. It is more than telling its
// format takes, so a file that is passed over costs little, and one that is too large is refused soon.
const mostGlimpsed = 1 << 20

// unpacker reads a member, counts what it reads, and blames a failure to unpack it on the archive.
type unpacker struct {
	member   Member
	unpacked io.Reader
	size     uint64
}

func (u *unpacker) Read(p []byte) (int, error) {
	n, err := u.unpacked.Read(p)
	u.size += uint64(n)
	if u.size > mostGlimpsed || err != nil {
		u.size = u.member.file.UncompressedSize64
	}
	if tooLarge := u.member.archive.count(u.member.file, u.size); tooLarge != nil {
		return 0, tooLarge
	}
	if record.UnlessEOF(err) != nil {
		return n, content.Damaged("zip", err)
	}
	return n, err
}
