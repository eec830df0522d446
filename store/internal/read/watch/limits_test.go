package watch

import (
	"bytes"
	"strconv"
	"testing"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/read/notation"
)

func TestIsTooFar(t *testing.T) {
	for _, c := range []struct{ typeName, farthest, tooFar string }{
		{"Pool Swim", "49.9", "50"},
		{"Ride", "4999.9", "5000"},
		{"Track Running", "399.9", "400.0"},
		{"Track Running", "99", "100"},
		{"Run", "999.9", "1000"},
		{"Rowing", "999.9", "1000"},
	} {
		for text, want := range map[string]bool{c.farthest: false, c.tooFar: true} {
			value, _ := cell.ParseDecimal([]byte(text), '.')
			if got := sportOf(c.typeName).isTooFar([]byte(text), value); got != want {
				t.Errorf("%s of %s: got %v", c.typeName, text, got)
			}
		}
	}
}

func TestIsNear(t *testing.T) {
	// A hundredth of a kilometre and a two-hundredth of 10 km make 60 m.
	for kilometres, want := range map[float64]bool{10.05995: true, 10.06005: false} {
		if got := isNear([]float64{kilometres}, notation.Kilometre, []float64{10_000}); got != want {
			t.Errorf("%v km: got %v", kilometres, got)
		}
	}
}

func TestResembles(t *testing.T) {
	for _, c := range []struct {
		key, other string
		want       bool
	}{
		{"swim", "pool swim", true},
		{"swin", "swim", true},
		{"row", "run", false},
		{"rum", "run", false},
	} {
		if got := resembles(c.key, c.other); got != c.want {
			t.Errorf("%q and %q: got %v", c.key, c.other, got)
		}
	}
}

func TestThousandTypesAreRemembered(t *testing.T) {
	types := workoutTypes{byName: map[string]*workoutType{}}
	for i := range 1001 {
		types.named(strconv.Itoa(i))
	}
	if len(types.byName) != 1000 {
		t.Errorf("remembered %d", len(types.byName))
	}
}

func TestAreTitles(t *testing.T) {
	const nine = ",Ada,Bo,Cy,Eve,Gus,Ida,Jo,Kit,Max"
	for _, c := range []struct {
		values       string
		isOnePersons bool
		want         bool
	}{
		{values: "Recovery"},
		{values: "Afternoon", want: true},
		{values: "Lunch Run" + nine, want: true},
		{values: "Lunch Run" + nine + ",Ned"},
		{values: "Sally Ride,Shane Long"},
		{values: "Park run,Hill run,Club run,Ada,Bo", want: true},
		{values: "Park run,Hill run,Club run,Ada,Bo,Cy"},
		{values: "Ada,Bo,Bo", isOnePersons: true, want: true},
		{values: "Ada,Ada,Bo,Bo", isOnePersons: true},
	} {
		if got := areTitles(bytes.Split([]byte(c.values), []byte(",")), c.isOnePersons); got != c.want {
			t.Errorf("%s: got %v", c.values, got)
		}
	}
}
