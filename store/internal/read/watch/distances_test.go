package watch_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/tally/tally/store/internal/read"
	"github.com/tally/tally/store/internal/read/columns"
	"github.com/tally/tally/store/internal/read/notation"
	"github.com/tally/tally/store/internal/read/readtest"
	"github.com/tally/tally/store/internal/tables"
	"github.com/tally/tally/store/problem"
)

// watchOptions names the runner "a" and, unless it is 0, the unit.
func watchOptions(unit notation.Unit) read.Options {
	options := read.Options{Columns: columns.Options{Set: map[string]string{"runner": "a"}}}
	if unit != 0 {
		options.Watch.Units = map[string]notation.Unit{"": unit}
	}
	return options
}

func TestWatchesThatLoad(t *testing.T) {
	const both = "\nRun,6.32,6325.6\nSwim,\"1,500\",1500.0\n"
	for _, c := range []struct {
		text string
		unit notation.Unit
		want string
	}{
		{"type,Distance,Distance" + both, 0, "a Run 6326; a Swim 1500"},
		{"type,Distance,Distance" + both, notation.Mile, "a Run 6326; a Swim 1500"},
		{"type,Distance,Distance.1" + both, 0, "a Run 6326; a Swim 1500"},
		{"type,Distance,Distance_1" + both, 0, "a Run 6326; a Swim 1500"},
		{"type,Distance...7,Distance...18" + both, 0, "a Run 6326; a Swim 1500"},
		{"type,Afstand,Afstand\nRun,4731.5,\"4,73\"\nYoga,0.0,0\n", 0, "a Run 4732; a Yoga 0"},
		{"type,Distance,Distance\nRun,3.10,4989.0\nRun,1.00,1609.3\n", 0, "a Run 4989; a Run 1609"},
		{"type,Distance,Distance.1\nRun,6.32,6325.6\n", notation.Kilometre, "a Run 6326"},
		{"type,Distance,Distance 2\nRelay,400,800\n", 0, "a Relay 400"},
		{
			"workoutActivityType,totalDistance,totalDistanceUnit,unit\nRun,1,mi,kcal\nSwim,2425,yd,kcal\n",
			notation.Mile,
			"a Run 1609; a Swim 2217",
		},
		{
			"type,distance\nRun,5.2\nTrail Run,290\nRide,1200\nTrack Running,160.93\nSwim,34\n", notation.Kilometre,
			"a Run 5200; a Trail Run 290000; a Ride 1200000; a Track Running 160930; a Swim 34000",
		},
		{"type,distance\nRun,5200.4\nRun,8000.1\nWalk,35.2\n", 0, "a Run 5200; a Run 8000; a Walk 35"},
	} {
		readtest.ExpectQuietRows(t, tables.Diary, c.text, watchOptions(c.unit), c.want)
	}
}

func TestPeopleAreNotTitles(t *testing.T) {
	const text = "name,type,distance,moving_time\nSally Ride,Run,500,90\nShane Long,Run,600,99\n"
	readtest.ExpectQuietRows(t, tables.Diary, text, read.Options{}, "Sally Ride Run 500; Shane Long Run 600")
}

func TestWatchesThatStop(t *testing.T) {
	for _, c := range []struct {
		text    string
		options read.Options
		hint    string
	}{
		{"name,type,distance\nLunch run,Run,9186.6\n", read.Options{}, "--set runner"},
		{"Name,Typ,Distanz\nMorgenlauf,Lauf,9186\n", read.Options{}, "--set runner"},
		{"name,type,distance,start_date_local\nSedilis,Ride,52800,2026-03-01\n", read.Options{}, "--set runner"},
		{
			"type,distance\nRun,4.83\nTrack Running,450\nPool Swim,800\n", watchOptions(notation.Kilometre),
			"add --unit 'Pool Swim=m' --unit 'Track Running=m'\n",
		},
		{"type,distance\nRun,4.83\nPool Swim,\"2,425\"\n", watchOptions(notation.Mile), "add --unit 'Pool Swim=yd'\n"},
		{
			"type,distance (km)\nRun,4.83\nRameur d'intérieur,12000\n", watchOptions(0),
			`add --unit 'Rameur d'\''intérieur=m'`,
		},
		{"type,distance\nRun,4.83\nSwim,800\nSwim,900\n", watchOptions(0), "add --unit km --unit Swim=m\n"},
		{"runner,type,distance,distance\nAda,Run,2.43,2432.7\n", read.Options{}, "--map 'distance=#4'"},
		{"type,distance,distance\nRun,400,800\nRun,200,600\n", watchOptions(0), "--map 'distance="},
	} {
		_, err := readtest.Try(t, tables.Diary, c.text, c.options)
		fault, ok := errors.AsType[*problem.Problem](err)
		if !ok || !strings.Contains(readtest.Said(*fault), c.hint) {
			t.Errorf("%q: got %#v, want the hint %q", c.text, err, c.hint)
		}
	}
}

func TestOddDistancesAmongGoodOnes(t *testing.T) {
	for what, text := range map[string]string{
		"a typing error":    "type,distance\nRun,5\nRun,99999\n",
		"a swim of 1500 km": "type,distance\nSwim,1.5\nSwim,1500\nSwim,2\n",
	} {
		if f := readtest.Read(t, tables.Diary, text, watchOptions(notation.Kilometre)); f.BadCount != 1 {
			t.Errorf("%s made %d bad rows", what, f.BadCount)
		}
	}
	const onlyRounded = "type,distance,distance\nRun,6.32,6325.6\nRun,5.00,\n"
	readtest.ExpectQuietRows(t, tables.Diary, onlyRounded, watchOptions(0), "a Run 6326; a Run 5000")
}

func TestASubtotalIsInTheUnitOfItsRows(t *testing.T) {
	const withUnits = "runner,type,distance,unit|"
	const byType = "runner,type,distance|"
	for text, units := range map[string]map[string]notation.Unit{
		withUnits + "a,Run,5,km|a,Run,7,km|a,Run Total,12,km|b,Swim,300,m|b,Swim,400,m|b,Swim Total,700,m": nil,
		withUnits + "a,Run,5,km|a,Run,7,km|a,Run Total,12,|b,Swim,300,m|b,Swim,400,m|b,Swim Total,700,":    nil,
		byType + "a,Run,5 km|a,Run,7 km|a,Run Total,12|b,Swim,300 m|b,Swim,400 m|b,Swim Total,700":         nil,
		byType + "a,Run,5|a,Run,7|a,Run Total,12|b,Swim,300|b,Swim,400|b,Swim Total,700": {
			"run": notation.Kilometre, "swim": notation.Metre,
		},
	} {
		var options read.Options
		options.Watch.Units = units
		f := readtest.Read(t, tables.Diary, strings.ReplaceAll(text, "|", "\n")+"\n", options)
		if said := readtest.Said(f.Notes...); f.Count != 4 || !strings.Contains(said, "skipped 2 totals rows") {
			t.Errorf("%s: read %d rows and said %q, want 4 rows and 2 totals", text, f.Count, said)
		}
	}
}
