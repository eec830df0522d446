package spool_test

import (
	"bytes"
	"errors"
	"io/fs"
	"math/rand/v2"
	"path/filepath"
	"testing"

	"github.com/tally/tally/store/internal/spool"
)

func TestReadsBackAcrossMemoryAndDisk(t *testing.T) {
	noise := rand.NewChaCha8([32]byte{})
	random := rand.New(noise)
	var b spool.Buffer
	defer b.Close()
	var written []byte
	for len(written) < 6<<20 {
		more := make([]byte, 1+random.IntN(1<<random.IntN(18)))
		_, _ = noise.Read(more)
		if _, err := b.Write(more); err != nil {
			t.Fatal(err)
		}
		written = append(written, more...)
		from := random.IntN(len(written))
		got := make([]byte, min(len(written)-from, 300_000))
		if _, err := b.ReadAt(got, int64(from)); err != nil || !bytes.HasPrefix(written[from:], got) {
			t.Fatalf("reading at %d of %d: %v", from, len(written), err)
		}
		if b.Size() != int64(len(written)) {
			t.Fatalf("the size is %d after %d bytes", b.Size(), len(written))
		}
	}
}

func TestSmallBufferNeedsNoFile(t *testing.T) {
	t.Setenv("TMPDIR", filepath.Join(t.TempDir(), "absent"))
	for size, needsFile := range map[int]bool{2 << 20: false, 2<<20 + 1: true} {
		var b spool.Buffer
		data := make([]byte, size)
		_, writeErr := b.Write(data)
		_, readErr := b.ReadAt(data, 0)
		b.Close()
		if err := errors.Join(writeErr, readErr); errors.Is(err, fs.ErrNotExist) != needsFile {
			t.Errorf("%d bytes: %v", size, err)
		}
	}
}
