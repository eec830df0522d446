package language

import (
	"slices"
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

func TestEveryFileIsListedAsALanguage(t *testing.T) {
	entries, err := files.ReadDir("words")
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range entries {
		if name := strings.TrimSuffix(entry.Name(), ".txt"); !slices.Contains(languages, name) {
			t.Errorf("%s is never read: add %q to languages", entry.Name(), name)
		}
	}
}

func TestEveryTopicIsExplainedInEnglish(t *testing.T) {
	english := readLanguage("english")
	for _, name := range languages {
		for topic := range readLanguage(name) {
			if english[topic] == nil {
				t.Errorf("%s has the topic %q, which English lacks", name, topic)
			}
		}
	}
}

// A word that folds to nothing would occur in every text.
func TestEveryWordHasALetterOrDigit(t *testing.T) {
	for topic, words := range wordsByTopic() {
		for _, word := range words {
			if Fold(word) == "" {
				t.Errorf("%q under %q has no letter or digit", word, topic)
			}
		}
	}
}

func TestEveryLanguageHasTheMainTopics(t *testing.T) {
	for _, name := range languages {
		own := readLanguage(name)
		for _, topic := range []string{
			"clock", "receipt", "workout numbered", "net sales", "price", "moving time",
			"refunded", "refunded items", "run",
		} {
			if own[topic] == nil {
				t.Errorf("%s lacks %q", name, topic)
			}
		}
	}
}

func TestEveryLanguageHasTwelveMonthsInOrder(t *testing.T) {
	for _, name := range languages {
		months := readLanguage(name)["months"]
		if len(months) != 12 {
			t.Errorf("%s has %d months", name, len(months))
		}
		for i, forms := range months {
			for form := range strings.FieldsSeq(forms) {
				if got := InDate(form).Month; got != i+1 {
					t.Errorf("%q is month %d, want %d", form, got, i+1)
				}
			}
		}
	}
}

func TestList(t *testing.T) {
	list := Of("date day date")
	for text, want := range map[string]int{"DATE": 1, "Day:": 2, "days": 0} {
		if got := list.Place(text); got != want {
			t.Errorf("%q has the place %d, want %d", text, got, want)
		}
	}
	if !list.OccursIn("Last updated") || list.OccursIn("Time") {
		t.Error("date should occur in updated, and nothing in Time")
	}
	if none := List(nil); none.Has("date") || none.OccursIn("date") {
		t.Error("a nil List has a word")
	}
}

func TestInDate(t *testing.T) {
	for word, want := range map[string]DateWord{
		"Sept": {Month: 9},
		"Okt":  {Month: 10},
		"ok":   {},
		"mar":  {Month: 3, Ignorable: true},
		"г":    {Ignorable: true},
		"de":   {Ignorable: true},
		"jui":  {},
		"ju":   {},
	} {
		if got := InDate(word); got != want {
			t.Errorf("%q is %+v, want %+v", word, got, want)
		}
	}
}

func TestSport(t *testing.T) {
	for name, want := range map[string]string{
		"Run":                          "run",
		"RUNNING":                      "run",
		"Laufen":                       "run",
		"HKWorkoutActivityTypeRunning": "run",
		"Course à pied":                "run",
		"Бег":                          "run",
		"TrailRun":                     "trail run",
		"track_running":                "track run",
		"Treadmill Running":            "treadmill run",
		"Biking":                       "ride",
		"Tempo":                        "",
		"":                             "",
	} {
		if got := Sport(name); got != want {
			t.Errorf("%q is %q, want %q", name, got, want)
		}
	}
}

func TestSportInTitle(t *testing.T) {
	for title, want := range map[string]string{
		"Morning Run":         "Run",
		"Leeds Trail Running": "Trail Running",
		"Lauf am Morgen":      "Lauf",
		"Ride, then run":      "",
		"Brunch":              "",
		// Spaces make no difference to a spelling, so these have five words and six.
		"w a l k ing":  "w a l k ing",
		"w a l k i ng": "w a l k",
	} {
		if got := SportInTitle(title); got != want {
			t.Errorf("%q names %q, want %q", title, got, want)
		}
	}
}

func TestEverySpellingOfASportIsFoundInATitle(t *testing.T) {
	for _, sport := range sports {
		for _, spelling := range Written(sport) {
			if found := SportInTitle("Leeds " + spelling); Sport(found) != Sport(spelling) {
				t.Errorf("%q is found as %q", spelling, found)
			}
		}
	}
}
