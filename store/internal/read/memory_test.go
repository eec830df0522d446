package read

import (
	"io"
	"runtime"
	"strings"
	"testing"

	"github.com/tally/tally/store/internal/tables"
)

func liveBytes() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

// A command reads all its files before it stores any.
func TestReadFileKeepsLittleInMemory(t *testing.T) {
	const (
		text      = "Date,Shop,Product,Qty\n2026-03-01,Park,Mint,2\n"
		files     = 200
		mostBytes = 2000
	)
	var spool Spool
	defer spool.Close()
	var kept []*File
	var before int
	for i := range files + 1 {
		content := io.NewSectionReader(strings.NewReader(text), 0, int64(len(text)))
		f, err := Read(&spool, content, tables.Sales, Options{})
		if err != nil {
			t.Fatal(err)
		}
		kept = append(kept, f)
		// The first file also brings in the words of every language.
		if i == 0 {
			before = liveBytes()
		}
	}
	if each := (liveBytes() - before) / files; each > mostBytes {
		t.Errorf("each file keeps %d bytes, want at most %d", each, mostBytes)
	}
	runtime.KeepAlive(kept)
}
