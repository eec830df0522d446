package load

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/tally/tally/store/internal/keep/reload"
	"github.com/tally/tally/store/internal/read/input"
)

// This file digests a file's bytes, its beginnings and its lines, and counts the lines of a beginning.

// digests are those of a file's bytes.
type digests struct {
	onDisk int64
	// unpacked and unpackedSize are for the bytes without any gzip.
	unpacked, unpackedSize int64
}

// are reports whether the file has just a version's bytes. Releases before format 9 digested them as they are on disk.
func (d digests) are(v *reload.Version) bool { return v.Digest == d.onDisk || v.Digest == d.unpacked }

// mostUnpackedInVain is how much of a gzip is still digested once reading it has failed. Such a file may be known by
// its digest (see takeAsUpgraded), but a small gzip can take minutes to unpack in full.
const mostUnpackedInVain = 256 << 20

func digestsOf(file *io.SectionReader) (digests, error) {
	return digestsWhileWanted(context.Background(), file)
}

// digestsWhileWanted gives up on a large gzip once a context ends. The unpacked digest is then that of a part.
func digestsWhileWanted(wanted context.Context, file *io.SectionReader) (d digests, err error) {
	d.onDisk, d.unpackedSize, err = digestOf(io.NewSectionReader(file, 0, file.Size()))
	d.unpacked = d.onDisk
	if err != nil || !isGzipped(file) {
		return d, err
	}
	// Reading the file says what is wrong with a damaged one.
	if unpacked, err := input.Unpack(file); err == nil {
		d.unpacked, d.unpackedSize, _ = digestOf(&untilUnwanted{wanted: wanted, stream: unpacked})
	}
	return d, nil
}

// untilUnwanted ends a stream early, once a context has ended and mostUnpackedInVain bytes have been read.
type untilUnwanted struct {
	wanted context.Context
	stream io.Reader
	size   int64
}

func (u *untilUnwanted) Read(p []byte) (int, error) {
	if u.size >= mostUnpackedInVain && u.wanted.Err() != nil {
		return 0, io.EOF
	}
	n, err := u.stream.Read(p)
	u.size += int64(n)
	return n, err
}

func isGzipped(file io.ReaderAt) bool {
	var magic [2]byte
	_, _ = file.ReadAt(magic[:], 0)
	return string(magic[:]) == "\x1f\x8b"
}

// digestOf digests the bytes of a stream, and counts them.
func digestOf(stream io.Reader) (digest, size int64, err error) {
	hash := xxh3.New()
	size, err = io.Copy(hash, stream)
	return int64(hash.Sum64()), size, err
}

// digestFile digests the first bytes of a file as they are on disk.
func digestFile(path string, size int64) (int64, error) {
	opened, err := os.Open(path)
	if err != nil {
		return 0, err
	}
	defer opened.Close()
	digest, _, err := digestOf(io.LimitReader(opened, size))
	return digest, err
}

// lineDigests returns the digests of a file's lines from first to last, without their ends. The lines count from 1.
// It stops at a very long one.
func lineDigests(c content, first, last int64) (digests []int64, err error) {
	err = c.unpacked(func(r *bufio.Reader) error {
		lines := bufio.NewScanner(r)
		for number := int64(1); number <= last && lines.Scan(); number++ {
			if number >= first {
				line := bytes.TrimPrefix(lines.Bytes(), []byte("\ufeff"))
				digests = append(digests, int64(xxh3.Hash(line)))
			}
		}
		return nil
	})
	return digests, err
}

// beginnings returns those of some versions whose bytes a file of some size begins with, the longest last.
func beginnings(c content, size int64, versions []*reload.Version) (found []*reload.Version, err error) {
	cannotBe := func(v *reload.Version) bool { return v.Size == 0 || v.Size > size }
	versions = slices.DeleteFunc(slices.Clone(versions), cannotBe)
	if len(versions) == 0 {
		return nil, nil
	}
	slices.SortStableFunc(versions, func(a, b *reload.Version) int { return cmp.Compare(a.Size, b.Size) })
	err = c.unpacked(func(r *bufio.Reader) error {
		hash := xxh3.New()
		var hashed int64
		for _, v := range versions {
			if _, err := io.CopyN(hash, r, v.Size-hashed); err != nil {
				return err
			}
			hashed = v.Size
			if int64(hash.Sum64()) == v.Digest {
				found = append(found, v)
			}
		}
		return nil
	})
	return found, err
}

// hasBeginning reports whether a file of some size begins with a version's bytes. One that cannot be read does not.
func hasBeginning(c content, size int64, v *reload.Version) bool {
	found, _ := beginnings(c, size, []*reload.Version{v})
	return found != nil
}

// linesWithin counts the line ends in a file's first bytes.
func linesWithin(c content, size int64) (lines int64, err error) {
	err = c.unpacked(func(r *bufio.Reader) error {
		beginning := bufio.NewReader(io.LimitReader(r, size))
		for {
			piece, err := beginning.ReadSlice('\n')
			if bytes.HasSuffix(piece, []byte("\n")) {
				lines++
			}
			if err != nil && !errors.Is(err, bufio.ErrBufferFull) {
				return err
			}
		}
	})
	if errors.Is(err, io.EOF) {
		return lines, nil
	}
	return lines, err
}
