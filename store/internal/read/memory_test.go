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

// A command stages all its files before it stores any.
func TestStagedFileKeepsLittleInMemory(t *testing.T) {
	const text, files, most = "Date,Shop,Product,Qty\n2026-03-01,Park,Mint,2\n", 200, 2000
	var spool Spool
	defer spool.Close()
	var staged []*File
	var before int
	for i := range files + 1 {
		f, err := Read(&spool, io.NewSectionReader(strings.NewReader(text), 0, int64(len(text))), tables.Sales, Options{})
		if err != nil {
			t.Fatal(err)
		}
		staged = append(staged, f)
		// The first file also brings in the words of every language.
		if i == 0 {
			before = liveBytes()
		}
	}
	if each := (liveBytes() - before) / files; each > most {
		t.Errorf("each file keeps %d bytes, want at most %d", each, most)
	}
	runtime.KeepAlive(staged)
}
