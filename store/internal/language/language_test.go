package language

import (
	"strings"
	"testing"
)

func TestFold(t *testing.T) {
	for _, pair := range [][2]string{
		{"Quantité", "QUANTITE"},
		{"Type d’activité", "type d'activite"},
		{"Kлики", "клики"}, // a Latin K
		{"Імʼя", "ім'я"},
		{"Größe", "grosse"},
		{"Dаtum", "Datum"}, // a Cyrillic а
	} {
		if a, b := Fold(pair[0]), Fold(pair[1]); a != b || a == "" {
			t.Errorf("%q folds to %q and %q", pair, a, b)
		}
	}
	if Fold("дата") == Fold("data") {
		t.Error("letters that only sound alike are folded together")
	}
}

func TestEveryLanguage(t *testing.T) {
	english := map[string][]string{}
	readWords("english", english)
	for _, name := range languages {
		own := map[string][]string{}
		readWords(name, own)
		for topic, words := range own {
			if english[topic] == nil {
				t.Errorf("%s has the topic %q, which English lacks", name, topic)
			}
			// A word that folds to nothing would be within every text.
			if _, ok := places(words)[""]; ok {
				t.Errorf("a word of %s under %q has no letter", name, topic)
			}
		}
		for _, topic := range []string{"clock", "receipt", "workout numbered", "net sales", "price", "moving time", "refunded", "refunded items", "run"} {
			if own[topic] == nil {
				t.Errorf("%s lacks %q", name, topic)
			}
		}
		if len(own["months"]) != 12 {
			t.Errorf("%s has %d months", name, len(own["months"]))
		}
		for i, forms := range own["months"] {
			for form := range strings.FieldsSeq(forms) {
				if got := InDate(form).Month; got != i+1 {
					t.Errorf("%q is month %d, want %d", form, got, i+1)
				}
			}
		}
	}
}

func TestInDate(t *testing.T) {
	for word, want := range map[string]DateWord{
		"Sept": {Month: 9}, "mar": {Month: 3, Idle: true}, "г": {Idle: true}, "Okt": {Month: 10}, "de": {Idle: true}, "jui": {}, "ju": {},
	} {
		if got := InDate(word); got != want {
			t.Errorf("%q is %+v, want %+v", word, got, want)
		}
	}
}

func TestSport(t *testing.T) {
	for name, want := range map[string]string{
		"Run": "run", "RUNNING": "run", "Laufen": "run", "HKWorkoutActivityTypeRunning": "run", "Course à pied": "run", "Бег": "run",
		"TrailRun": "trail run", "track_running": "track run", "Treadmill Running": "treadmill run", "Biking": "ride", "Tempo": "", "": "",
	} {
		if got := Sport(name); got != want {
			t.Errorf("%q is %q, want %q", name, got, want)
		}
	}
	for title, want := range map[string]string{
		"Morning Run": "Run", "Leeds Trail Running": "Trail Running", "Lauf am Morgen": "Lauf", "Ride, then run": "", "Brunch": "",
	} {
		if got := SportInTitle(title); got != want {
			t.Errorf("%q names %q, want %q", title, got, want)
		}
	}
}
