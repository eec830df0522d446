package xlsx

import (
	"errors"
	"strings"
	"testing"
)

// A workbook at these limits would be slow to read, so the tests start just below them.

func TestLimitOfMerges(t *testing.T) {
	merges, err := appendMerge(make([]mergedRange, 3_999_999, 4_000_001), "A1:B2")
	if err != nil {
		t.Fatalf("at the limit: %v", err)
	}
	if _, err := appendMerge(merges, "A3:B4"); !errors.Is(err, errTooManyMerges) {
		t.Errorf("past the limit: %v", err)
	}
}

func TestLimitOfStyles(t *testing.T) {
	list := newStyleList()
	// The one format that they share counts too.
	for range 1<<20 - 1 {
		list.addStyle(0)
	}
	if list.isOverLimit() {
		t.Error("a list at the limit is refused")
	}
	list.addStyle(0)
	if !list.isOverLimit() {
		t.Error("a list past the limit is accepted")
	}
}

func TestLimitOfFormatCodes(t *testing.T) {
	list := newStyleList()
	code := strings.Repeat("0", 2<<20-16)
	list.addFormat(164, code)
	list.addFormat(165, code)
	if list.isOverLimit() {
		t.Error("one code at the limit is refused")
	}
	list = newStyleList()
	list.addFormat(164, code+"0")
	if !list.isOverLimit() {
		t.Error("a code past the limit is accepted")
	}
}

func TestCodeOver1KiBIsNotParsed(t *testing.T) {
	if !parseNumberFormat(strings.Repeat("d", 1024)).isMoment {
		t.Error("a code at the limit is not parsed")
	}
	if parseNumberFormat(strings.Repeat("d", 1025)).isMoment {
		t.Error("a code past the limit is parsed")
	}
}
