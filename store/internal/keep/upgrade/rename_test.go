package upgrade

import (
	"testing"

	"github.com/tally/tally/store/internal/db"
)

func TestWhatIsInTheWayOfAnUpgrade(t *testing.T) {
	formats, err := layouts()
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		from       int
		kind, name string
		want       bool
	}{
		{5, "table", "mine", false},
		{5, "table", "Clean_Sales", true},
		// Only formats 6 to 8 have this table, but an upgrade from 5 passes through those.
		{5, "table", "load_taken", true},
		{9, "table", "load_taken", false},
		{9, "table", "Selected_Sales", false},
		{9, "view", "selected_sales", false},
		{9, "trigger", "selected_sales", false},
		{9, "index", "selected_sales", true},
		{9, "view", "tally_bookmark", true},
	} {
		if got := isInTheWay(db.Object{Type: c.kind, Name: c.name}, formats[c.from+1:]); got != c.want {
			t.Errorf("from format %d, the %s %s is in the way: %t, want %t", c.from, c.kind, c.name, got, c.want)
		}
	}
}

func TestFreeName(t *testing.T) {
	taken := []string{"time", "time_own", "receipt"}
	for name, want := range map[string]string{"Receipt": "Receipt_own", "time": "time_own_own"} {
		if got := freeName(name, taken); got != want {
			t.Errorf("%s becomes %s, want %s", name, got, want)
		}
	}
}
