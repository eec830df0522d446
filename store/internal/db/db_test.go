package db

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tally/tally/store/problem"
)

// noUpkeep is the Upkeep of a database whose derived tables do not matter.
type noUpkeep struct{}

func (noUpkeep) Before(*Tx, bool) error { return nil }
func (noUpkeep) After(*Tx) error        { return nil }

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// scratchTx returns a transaction on a database in memory, whose one table is t (a, b).
func scratchTx(t *testing.T) *Tx {
	tx := &Tx{ctx: t.Context(), conn: connectToMemory()}
	t.Cleanup(tx.close)
	must(t, tx.Exec("BEGIN; CREATE TABLE t (a, b CHECK (b IS NOT 'refused'))"))
	return tx
}

func TestOwnsTheFilesBesideTheDatabase(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "tally.db")
	must(t, os.WriteFile(path, nil, 0o666))
	must(t, os.Link(path, filepath.Join(dir, "linked")))
	d := New(path, 0, noUpkeep{})
	for name, want := range map[string]bool{
		"tally.db": true, "tally.db-wal": true, "tally.db-shm": true, "tally.db-journal": true, "linked": true,
		"tally.db.bak": false, "sales.csv": false,
	} {
		if got := d.Owns(filepath.Join(dir, name)); got != want {
			t.Errorf("owning %s is %t, want %t", name, got, want)
		}
	}
}

func TestOnlyASmallFileIsCheckedBeforeAWrite(t *testing.T) {
	for size, want := range map[int64]bool{0: false, 1: true, 4 << 20: true, 4<<20 + 1: false} {
		if got := isWorthChecking(size); got != want {
			t.Errorf("checking %d bytes is %t, want %t", size, got, want)
		}
	}
}

func TestAttemptUndoesOnlyARefusal(t *testing.T) {
	refused := problem.BadOption("refused", "")
	broken := errors.New("broken")
	for _, c := range []struct {
		name                   string
		fails, refusal, failed error
		rows                   int
	}{
		{name: "success", rows: 1},
		{name: "refusal", fails: refused, refusal: refused, rows: 0},
		{name: "other failure", fails: broken, failed: broken, rows: 1},
	} {
		tx := scratchTx(t)
		refusal, failed := tx.Attempt(func() error {
			must(t, tx.Exec("INSERT INTO t VALUES (1, 2)"))
			return c.fails
		})
		rows, err := One[int](tx, "SELECT count(*) FROM t")
		must(t, err)
		if !errors.Is(refusal, c.refusal) || !errors.Is(failed, c.failed) || rows != c.rows {
			t.Errorf("%s: got the refusal %v, the error %v and %d rows", c.name, refusal, failed, rows)
		}
	}
}

// The clock in these tests is synctest's, which moves only while they sleep.

func TestHowLongAReadWaits(t *testing.T) {
	const margin = 50 * time.Millisecond
	for _, c := range []struct {
		name        string
		wait, lasts time.Duration
		obstacle    error
		succeeds    bool
	}{
		{"busy for under five seconds", 0, 5*time.Second - margin, errTryAgain, true},
		{"busy for longer", 0, 5*time.Second + margin, errTryAgain, false},
		{"told to wait longer", time.Minute, 10 * time.Second, errTryAgain, true},
		{"a writer that is starting", time.Minute, time.Second - margin, errNeedsOwner, true},
		{"a writer that was killed", time.Minute, time.Second + margin, errNeedsOwner, false},
		{"an error that will not pass", time.Minute, margin, os.ErrPermission, false},
	} {
		synctest.Test(t, func(t *testing.T) {
			start := time.Now()
			err := New("tally.db", c.wait, noUpkeep{}).retryRead(t.Context(), func() error {
				if time.Since(start) < c.lasts {
					return c.obstacle
				}
				return nil
			})
			want := c.obstacle
			if c.succeeds {
				want = nil
			}
			if !errors.Is(err, want) {
				t.Errorf("%s: got %v, want %v", c.name, err, want)
			}
		})
	}
}

func TestSettleAndTryGiveUpOnALockedFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "tally.db")
	d := New(path, time.Hour, noUpkeep{})
	must(t, d.Write(t.Context(), Create, noChange))
	// SQLite would wait for the lock by the real clock, on each of many tries.
	defer func(usual string) { commonParameters = usual }(commonParameters)
	commonParameters = "_busy_timeout=0"

	writer := &Tx{ctx: t.Context(), conn: connect(path, "mode=rw")}
	defer writer.close()
	must(t, writer.Exec("BEGIN IMMEDIATE"))
	synctest.Test(t, func(t *testing.T) {
		expectWait := func(name string, since time.Time, want time.Duration) {
			if waited := time.Since(since); waited < want || waited > want+longestPause {
				t.Errorf("%s waited %s, want %s", name, waited, want)
			}
		}
		start := time.Now()
		d.Settle(t.Context())
		expectWait("Settle", start, 200*time.Millisecond)

		start = time.Now()
		if err := d.Try(t.Context(), noChange); !errors.Is(err, problem.ErrLocked) {
			t.Errorf("Try gave %v, want ErrLocked", err)
		}
		expectWait("Try", start, 2*time.Second)
	})
}

func TestWhenAReadOnlyFileMayHaveChanged(t *testing.T) {
	for _, c := range []struct {
		name string
		// age is that of the file's last change, and written the suffix of what is written once it is open.
		age     time.Duration
		written string
		want    bool
	}{
		{"no writer", 0, ".bak", false},
		{"the file itself", time.Hour, "", true},
		{"a WAL beside a recent file", 2*time.Second - time.Millisecond, "-wal", true},
		{"a journal beside a recent file", 0, "-journal", true},
		{"a WAL beside an older file", 2 * time.Second, "-wal", false},
	} {
		path := filepath.Join(t.TempDir(), "tally.db")
		synctest.Test(t, func(t *testing.T) {
			must(t, os.WriteFile(path, []byte("old"), 0o666))
			must(t, os.Chtimes(path, time.Now(), time.Now()))
			time.Sleep(c.age)
			file, err := openReadOnly(path)
			must(t, err)
			defer file.close()
			must(t, os.WriteFile(path+c.written, []byte("new"), 0o666))
			if got := file.mayHaveChanged(); got != c.want {
				t.Errorf("%s: got %t, want %t", c.name, got, c.want)
			}
		})
	}
}
