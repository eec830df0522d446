package read

import "testing"

func FuzzSheetPattern(f *testing.F) {
	f.Add("{kiosk}/*{date}.csv", "in/Park/sales 2026-03-01.csv")
	f.Add("(*\xff{runner}", "(a")
	f.Fuzz(func(t *testing.T, text, name string) {
		p := parseSheetPattern(text)
		if p == nil {
			return
		}
		if named, fits := p.matchMember(name); fits && len(named) != len(p.fields) {
			t.Errorf("%q gives %q for the fields %q", name, named, p.fields)
		}
	})
}
