package cell_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tally/tally/store/internal/cell"
)

func TestBigrams(t *testing.T) {
	for title, want := range map[string]string{
		"go go go":                "[{go go} {go go}]",
		"One":                     "[]",
		"What's on, 3.5?":         "[{what's on} {on 3.5}]",
		"a b|c d · e » f — g - h": "[{a b} {c d}]",
		"Col·legi nou":            "[{col·legi nou}]",
		"Drop-in day":             "[{drop in} {in day}]",
		"Art & Craft":             "[{art craft}]",
		"ШКОЛЬНОЕ Меню":           "[{школьное меню}]",
	} {
		if got := fmt.Sprint(cell.Bigrams(title)); got != want {
			t.Errorf("%q has %s, want %s", title, got, want)
		}
	}
}

func FuzzBigrams(f *testing.F) {
	f.Add("https://a.example/%D0%BC?x#y | Café’s  menu")
	f.Fuzz(func(t *testing.T, raw string) {
		text, err := cell.Text([]byte(raw))
		if err != nil {
			return
		}
		for _, b := range cell.Bigrams(text) {
			if b.First == "" || b.Second == "" || strings.Contains(b.First+b.Second, " ") {
				t.Errorf("%q has the bigram %q", text, b)
			}
		}
	})
}
