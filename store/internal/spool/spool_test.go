package spool_test

import (
	"bytes"
	"math/rand/v2"
	"testing"

	"github.com/tally/tally/store/internal/spool"
)

func TestReadsBackAcrossMemoryAndDisk(t *testing.T) {
	source := rand.NewChaCha8([32]byte{})
	random := rand.New(source)
	var b spool.Buffer
	defer b.Close()
	var written []byte
	for len(written) < 6<<20 {
		more := make([]byte, 1+random.IntN(1<<random.IntN(18)))
		_, _ = source.Read(more)
		if _, err := b.Write(more); err != nil {
			t.Fatal(err)
		}
		written = append(written, more...)
		from := random.IntN(len(written))
		got := make([]byte, min(len(written)-from, 300_000))
		if _, err := b.ReadAt(got, int64(from)); err != nil || !bytes.HasPrefix(written[from:], got) || b.Size() != int64(len(written)) {
			t.Fatalf("reading at %d of %d: %v", from, len(written), err)
		}
	}
}
