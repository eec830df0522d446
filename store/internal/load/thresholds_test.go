package load

import (
	"testing"
	"time"

	"github.com/tally/tally/store/internal/db"
)

func TestATimeNearThePresentIsNotTrusted(t *testing.T) {
	for age, want := range map[time.Duration]bool{
		2 * time.Second:         false,
		1999 * time.Millisecond: true,
		-59 * time.Second:       true,
		-time.Minute:            false,
	} {
		if got := mayChangeUnnoticed(age); got != want {
			t.Errorf("at the age of %v: got %v", age, got)
		}
	}
}

func TestOnlyALargeLoadDoesWithoutTheWriteAheadLog(t *testing.T) {
	if intentFor(100_000) != db.Create || intentFor(100_001) != db.CreateLarge {
		t.Error("a load is large from 100,001 rows on")
	}
}
