package cell_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/tally/tally/store/internal/cell"
)

func TestKey(t *testing.T) {
	for name, want := range map[string]string{
		" Mint\u00a0 Chip ": "mint chip",
		"ПЛОМБИР":           "пломбир",
		"Cafe\u0301":        "café",
		"Straße":            "strasse",
		"ΟΔΟΣ":              "οδοσ",
	} {
		if got := cell.Key(name); got != want {
			t.Errorf("%q has the key %q, want %q", name, got, want)
		}
	}
}

func TestANameMayHave1KiB(t *testing.T) {
	if _, err := cell.Name(bytes.Repeat([]byte("a"), 1024)); err != nil {
		t.Error(err)
	}
	if _, err := cell.Name(bytes.Repeat([]byte("a"), 1025)); err == nil {
		t.Error("a name of 1,025 bytes is taken")
	}
}

func TestQuoteShows60Characters(t *testing.T) {
	sixty := strings.Repeat("é", 60)
	for text, want := range map[string]string{sixty: `"` + sixty + `"`, sixty + "x": `"` + sixty + `"…`} {
		if got := cell.Quote([]byte(text)); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
