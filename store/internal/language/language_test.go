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

func TestEveryMonthOfEveryLanguage(t *testing.T) {
	for _, l := range all {
		months := strings.Split(l.months, ",")
		if len(months) != 12 {
			t.Errorf("%q has %d months", l.months, len(months))
		}
		for i, forms := range months {
			for form := range strings.FieldsSeq(forms) {
				if got := AnyCalendar(form).Month; got != i+1 {
					t.Errorf("%q is month %d, want %d", form, got, i+1)
				}
			}
		}
	}
}

func TestCalendars(t *testing.T) {
	for _, c := range []struct {
		word      string
		core, any DateWord
	}{
		{"Sept", DateWord{Month: 9}, DateWord{Month: 9}},
		{"mar", DateWord{Month: 3}, DateWord{Month: 3, Idle: true}},
		{"г", DateWord{Idle: true}, DateWord{Idle: true}},
		{"Okt", DateWord{}, DateWord{Month: 10}},
		{"de", DateWord{}, DateWord{Idle: true}},
		{"jui", DateWord{}, DateWord{}},
		{"ju", DateWord{}, DateWord{}},
	} {
		if core, wide := CoreCalendar(c.word), AnyCalendar(c.word); core != c.core || wide != c.any {
			t.Errorf("%+v: got %+v and %+v", c, core, wide)
		}
	}
}

// A word that folds to nothing would be within every text.
func TestEveryWordHasALetter(t *testing.T) {
	for _, l := range all {
		for _, list := range l.lists {
			for _, word := range split(list) {
				if Fold(word) == "" {
					t.Errorf("%q in %q folds to nothing", word, list)
				}
			}
		}
	}
}
