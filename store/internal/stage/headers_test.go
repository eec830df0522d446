package stage_test

import (
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/columns"
	"github.com/tally/tally/store/internal/dataset"
	"github.com/tally/tally/store/internal/input"
	"github.com/tally/tally/store/internal/stage"
)

// watchOptions names the runner "a" and, unless it is 0, the unit.
func watchOptions(unit cell.Unit) stage.Options {
	options := stage.Options{Columns: columns.Options{Set: map[string]string{"runner": "a"}}}
	if unit != 0 {
		options.Units = map[string]cell.Unit{"": unit}
	}
	return options
}

func expectQuietRows(t *testing.T, table *dataset.Table, text string, options stage.Options, want string) {
	t.Helper()
	f, err := tryRead(t, table, text, options)
	if err != nil {
		t.Errorf("%q: %v", text, err)
	} else if got := strings.Join(lines(t, f.Rows, 0), "; "); got != want || f.BadCount > 0 || len(f.Notes) > 0 {
		t.Errorf("%q: got %q, want %q; bad rows %v, notes %v", text, got, want, f.Bad, f.Notes)
	}
}

func TestOtherLanguages(t *testing.T) {
	for _, c := range []struct {
		table      *dataset.Table
		text, want string
	}{
		{dataset.Sales, "Filiale;Name;Sorte;Menge (Stk);Datum\na;x;b;2;Di., 3. März 2026 um 10:00 Uhr\n", "a b 2 2026-03-03"},
		{dataset.Sales, "Magasin;Produit;Quantite;Date\na;b;2;mar. 3 févr. 2026\na;b;1;1er août 2026\n", "a b 2 2026-02-03; a b 1 2026-08-01"},
		{dataset.Sales, "Tienda,Sabor,Cantidad,Fecha\na,b,2,3 de mar. de 2026\n", "a b 2 2026-03-03"},
		{dataset.Sales, "Negozio,Gusto,Quantità,Data\na,b,2,5 mag 2026\n", "a b 2 2026-05-05"},
		{dataset.Sales, "Loja;Produto;Qtd;Data\na;b;2;segunda-feira, 5 de outubro de 2026\n", "a b 2 2026-10-05"},
		{dataset.Sales, "Winkel,Smaak,Aantal,Datum\na,b,2,5 mrt. 2026\n", "a b 2 2026-03-05"},
		{dataset.Sales, "Кіоск,Смак,Кількість,Дата\na,b,2,5 листопада 2026 р.\n", "a b 2 2026-11-05"},
		{dataset.Sales, "Mагазин,Toвар,Кол-во,Дата\na,b,2,5 мая 2026 г.\n", "a b 2 2026-05-05"},
		{dataset.Diary, "Coureur;Sport;Distance en kilomètres\na;b;5,2\n", "a b 5200"},
		{dataset.Diary, "Läufer,Sportart,Distanz\na,b,2 Meilen\n", "a b 3219"},
		{dataset.Visits, "Популярные страницы,Kлики,Показы\n/a,4,90\n", "/a  4"},

		// Beside core headers that suffice, other words only fill gaps.
		{dataset.Sales, "Store,Name,Produkt,Qty,Menge\na,b,17,2,500\n", "a b 2"},
		{dataset.Sales, "kiosk,flavor,scoops,day,Datum\na,b,2,2026-03-01,2026-04-01\n", "a b 2 2026-03-01"},
		{dataset.Sales, "kiosk,flavor,scoops,time,Datum\na,b,2,10:00,01.03.2026\n", "a b 2 2026-03-01"},
		{dataset.Sales, "kiosk,flavor,scoops,data\na,b,2,paid by card\n", "a b 2"},
		{dataset.Diary, "runner,Type d'activité,Distance,Type\na,b,500,\n", "a b 500"},
		{dataset.Visits, "Seiten\nurl\n/a\n", "/a  1"},
		{dataset.Visits, "Seite\nurl\n/a\n", "/a  1"},
	} {
		expectQuietRows(t, c.table, c.text, stage.Options{}, c.want)
	}
}

func TestColumnsThatWouldBeDropped(t *testing.T) {
	for _, c := range []struct {
		table      *dataset.Table
		text, hint string
	}{
		{dataset.Sales, "kiosk,flavor,scoops,rung_up\na,b,1,\na,b,1,2026-03-01 10:00\n", "--map 'date=#4'"},
		{dataset.Sales, "kiosk,flavor,scoops,accepted_at\na,b,1,1772359200\n", "--map 'date=#4'"},
		{dataset.Sales, "kiosk,flavor,scoops,Datum\na,b,1,46082\n", "--map 'date=#4'"},
		{dataset.Sales, "kiosk,flavor,scoops,receipt\na,b,1,46082\n", ""},
		{dataset.Sales, "kiosk,flavor,scoops,Best before\na,b,1,2026-09-01\n", ""},
		{dataset.Diary, "runner,type,distance,Date of birth\na,b,500,1990-03-01\n", ""},
		{dataset.Visits, "url,Zugr.\n/a,1520\n/b,310\n", "--map 'views=#2'"},
		{dataset.Visits, "url,Active users\n/a,15\n", "--map 'views=#2'"},
		{dataset.Visits, "url,status,bytes\n/a,200,1520\n/b,200,310\n", ""},
		{dataset.Visits, "url,user_id\n/a,71\n/b,12\n", ""},
		{dataset.Visits, "row,url\n1,/a\n2,/b\n", ""},
		{dataset.Visits, "url,reader\n/a,71\n/b,12\n/a,9\n", ""},
		{dataset.Visits, "url,date,reader\n/a,2026-03-01 10:00,71\n/b,2026-03-01 10:01,12\n", ""},
	} {
		var hints string
		for _, note := range read(t, c.table, c.text, stage.Options{}).Notes {
			hints += note.Hint
		}
		if !strings.Contains(hints, c.hint) || c.hint == "" && hints != "" {
			t.Errorf("%q: the hints are %q, want %q", c.text, hints, c.hint)
		}
	}
}

func TestWatchesThatLoad(t *testing.T) {
	const both = "\nRun,6.32,6325.6\nSwim,\"1,500\",1500.0\n"
	for _, c := range []struct {
		text string
		unit cell.Unit
		want string
	}{
		{"type,Distance,Distance" + both, 0, "a Run 6326; a Swim 1500"},
		{"type,Distance,Distance" + both, cell.Mile, "a Run 6326; a Swim 1500"},
		{"type,Distance,Distance.1" + both, 0, "a Run 6326; a Swim 1500"},
		{"type,Distance,Distance_1" + both, 0, "a Run 6326; a Swim 1500"},
		{"type,Distance...7,Distance...18" + both, 0, "a Run 6326; a Swim 1500"},
		{"type,Afstand,Afstand\nRun,4731.5,\"4,73\"\nYoga,0.0,0\n", 0, "a Run 4732; a Yoga 0"},
		{"type,Distance,Distance\nRun,3.10,4989.0\nRun,1.00,1609.3\n", 0, "a Run 4989; a Run 1609"},
		{"type,Distance,Distance.1\nRun,6.32,6325.6\n", cell.Kilometre, "a Run 6320"},
		{"type,Distance,Distance 2\nRelay,400,800\n", 0, "a Relay 400"},
		{"workoutActivityType,totalDistance,totalDistanceUnit,unit\nRun,1,mi,kcal\nSwim,2425,yd,kcal\n", cell.Mile, "a Run 1609; a Swim 2217"},
		{"type,distance\nRun,5.2\nTrail Run,450\nRide,1200\nTrack Running,160.93\nSwim,34\n", cell.Kilometre, "a Run 5200; a Trail Run 450000; a Ride 1200000; a Track Running 160930; a Swim 34000"},
		{"type,distance\nRun,5200.4\nRun,8000.1\nWalk,35.2\n", 0, "a Run 5200; a Run 8000; a Walk 35"},
	} {
		expectQuietRows(t, dataset.Diary, c.text, watchOptions(c.unit), c.want)
	}
}

func TestPeopleAreNotTitles(t *testing.T) {
	expectQuietRows(t, dataset.Diary, "name,type,distance,moving_time\nSally Ride,Run,500,90\nShane Long,Run,600,99\n", stage.Options{}, "Sally Ride Run 500; Shane Long Run 600")
}

func TestWatchesThatStop(t *testing.T) {
	for _, c := range []struct {
		text    string
		options stage.Options
		hint    string
	}{
		{"name,type,distance\nLunch run,Run,9186.6\n", stage.Options{}, "--set runner"},
		{"Name,Typ,Distanz\nMorgenlauf,Lauf,9186\n", stage.Options{}, "--set runner"},
		{"name,type,distance,start_date_local\nSedilis,Ride,52800,2026-03-01\n", stage.Options{}, "--set runner"},
		{"type,distance\nRun,4.83\nTrack Running,450\nPool Swim,800\n", watchOptions(cell.Kilometre), "add --unit 'Pool Swim=m' --unit 'Track Running=m'\n"},
		{"type,distance\nRun,4.83\nPool Swim,\"2,425\"\n", watchOptions(cell.Mile), "add --unit 'Pool Swim=yd'\n"},
		{"type,distance (km)\nRun,4.83\nRameur d'intérieur,12000\n", watchOptions(0), `add --unit 'Rameur d'\''intérieur=m'`},
		{"type,distance\nRun,4.83\nSwim,800\nSwim,900\n", watchOptions(0), "add --unit km --unit 'Swim=m'\n"},
		{"type,distance,distance\nRun,2.43,2432.7\n", watchOptions(0), "--map 'distance=#3'"},
		{"type,distance,distance\nRun,400,800\nRun,200,600\n", watchOptions(0), "--map 'distance="},
	} {
		_, err := tryRead(t, dataset.Diary, c.text, c.options)
		if fault, ok := errors.AsType[*input.Error](err); !ok || !strings.Contains(fault.Hint, c.hint) {
			t.Errorf("%q: got %#v, want the hint %q", c.text, err, c.hint)
		}
	}
}

func TestOddDistancesAmongGoodOnes(t *testing.T) {
	if f := read(t, dataset.Diary, "type,distance\nRun,5\nRun,99999\n", watchOptions(cell.Kilometre)); f.BadCount != 1 {
		t.Errorf("a typing error made %d bad rows", f.BadCount)
	}
	for text, unit := range map[string]cell.Unit{
		"type,distance\nSwim,1.5\nSwim,1500\nSwim,2\n":         cell.Kilometre,
		"type,distance,distance\nRun,6.32,6325.6\nRun,5.00,\n": 0,
	} {
		if notes := read(t, dataset.Diary, text, watchOptions(unit)).Notes; len(notes) != 1 || notes[0].Line != 3 {
			t.Errorf("%q: the notes are %v", text, notes)
		}
	}
}

// The flags make the second reading that of format 5.
func TestMisreadFilesKeepTheirFormerHashes(t *testing.T) {
	type flags = map[string]string
	for _, c := range []struct {
		table    *dataset.Table
		text     string
		mapped   flags
		constant flags
	}{
		{dataset.Sales, "kiosk,flavor,scoops,Datum\na,b,1,02.03.2026 10:00\n", nil, flags{"date": ""}},
		{dataset.Visits, "url,Aufrufe,note\n/a,4,x\n", nil, flags{"views": "1"}},
		{dataset.Diary, "runner,type,Distance,Distance.1\na,Run,6.32,6325.6\na,Swim,800,800.0\na,Swim,900,900.0\na,Run,300.5,300500\n", flags{"distance": "#3"}, nil},
	} {
		now := read(t, c.table, c.text, stage.Options{})
		then := read(t, c.table, c.text, stage.Options{Columns: columns.Options{Map: c.mapped, Set: c.constant}})
		got, _ := io.ReadAll(now.Former())
		want, _ := io.ReadAll(then.Former())
		if len(got) == 0 || string(got) != string(want) || now.RecordSum == then.RecordSum {
			t.Errorf("%q: the former hashes are %x, want %x", c.text, got, want)
		}
	}
}
