package load

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"io"
	"io/fs"
	"math"
	"os"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/tally/tally/store/internal/keep/ledger"
	"github.com/tally/tally/store/internal/keep/reload"
	"github.com/tally/tally/store/internal/read/input"
)

// This file digests a file's bytes, and its beginnings.

// digestOf digests up to some bytes of a stream, and counts them.
func digestOf(content io.Reader, most int64) (digest, size int64, err error) {
	hash := xxh3.New()
	size, err = io.Copy(hash, io.LimitReader(content, most))
	return int64(hash.Sum64()), size, err
}

// digestFile digests the first bytes of a file as they are on disk.
func digestFile(path string, size int64) (int64, error) {
	opened, err := os.Open(path)
	if err != nil {
		return 0, err
	}
	defer opened.Close()
	digest, _, err := digestOf(opened, size)
	return digest, err
}

// digestContent digests the file's bytes: as they are on disk, and for its version without any gzip.
func (f *file) digestContent(content *io.SectionReader) (err error) {
	f.digest, f.version.Size, err = digestOf(io.NewSectionReader(content, 0, content.Size()), content.Size())
	f.version.Digest = f.digest
	if err != nil || !isGzipped(content) {
		return err
	}
	// Staging says what is wrong with a damaged one.
	if unpacked, err := input.Unpack(content); err == nil {
		f.version.Digest, f.version.Size, _ = digestOf(unpacked, math.MaxInt64)
	}
	return nil
}

func isGzipped(content io.ReaderAt) bool {
	var magic [2]byte
	_, _ = content.ReadAt(magic[:], 0)
	return string(magic[:]) == "\x1f\x8b"
}

// unpacked reads the file's bytes again, without any gzip.
func (f *file) unpacked(use func(*bufio.Reader) error) error {
	return f.reopen(func(content *io.SectionReader) error {
		unpacked, err := input.Unpack(content)
		if err != nil {
			return err
		}
		return use(bufio.NewReaderSize(unpacked, 16<<10))
	})
}

// lineDigests returns the digest of each of the file's first lines, without its end.
func (f *file) lineDigests(most int64) (digests []int64, err error) {
	err = f.unpacked(func(r *bufio.Reader) error {
		lines := bufio.NewScanner(r)
		for int64(len(digests)) < most && lines.Scan() {
			digests = append(digests, int64(xxh3.Hash(bytes.TrimPrefix(lines.Bytes(), []byte("\ufeff")))))
		}
		// What follows a very long line goes without.
		return nil
	})
	return digests, err
}

// beginnings returns those of some versions whose bytes the file begins with, the longest last.
func (f *file) beginnings(versions []*reload.Version) (found []*reload.Version, err error) {
	versions = slices.DeleteFunc(slices.Clone(versions), func(v *reload.Version) bool { return v.Size == 0 || v.Size > f.version.Size })
	if len(versions) == 0 {
		return nil, nil
	}
	slices.SortStableFunc(versions, func(a, b *reload.Version) int { return cmp.Compare(a.Size, b.Size) })
	err = f.unpacked(func(r *bufio.Reader) error {
		hash, read := xxh3.New(), int64(0)
		for _, v := range versions {
			if _, err := io.CopyN(hash, r, v.Size-read); err != nil {
				return err
			}
			if read = v.Size; int64(hash.Sum64()) == v.Digest {
				found = append(found, v)
			}
		}
		return nil
	})
	return found, err
}

// sizeWith returns the size of the beginning that has a digest, or 0. It tries the end of each line or,
// many times more slowly, every byte.
func (f *file) sizeWith(digest int64, everyByte bool) (found int64, err error) {
	err = f.unpacked(func(r *bufio.Reader) error {
		hash, size := xxh3.New(), int64(0)
		for {
			line, err := r.ReadSlice('\n')
			text := bytes.TrimRight(line, "\r\n")
			pieces := slices.Values([][]byte{text, line[len(text):]})
			if everyByte {
				pieces = slices.Chunk(line, 1)
			}
			for piece := range pieces {
				_, _ = hash.Write(piece)
				if size += int64(len(piece)); int64(hash.Sum64()) == digest {
					found = size
					return nil
				}
			}
			if errors.Is(err, io.EOF) {
				return nil
			}
			if err != nil && !errors.Is(err, bufio.ErrBufferFull) {
				return err
			}
		}
	})
	return found, err
}

// history is the reload.History of a log, and of the disk.
type history struct{ ledger.Log }

func (history) IsGone(v *reload.Version) bool {
	_, err := os.Stat(v.Path)
	return v.Path != "" && errors.Is(err, fs.ErrNotExist)
}

func (h history) HasMoved(v *reload.Version) bool {
	info, err := os.Stat(v.Path)
	// Opening what is now a pipe would wait for ever.
	if err != nil || !info.Mode().IsRegular() {
		return h.IsGone(v)
	}
	there := &file{info: info, version: reload.Version{Path: v.Path}}
	if there.reopen(there.digestContent) != nil || there.digest == v.Digest {
		return false
	}
	grown, _ := there.beginnings([]*reload.Version{v})
	return grown == nil
}
