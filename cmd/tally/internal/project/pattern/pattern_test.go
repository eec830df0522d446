package pattern

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/unicode/norm"
)

func TestFind(t *testing.T) {
	// The folder's own name is not a pattern.
	folder := filepath.Join(t.TempDir(), "{kiosk} [1]")
	for _, name := range []string{
		"a.csv", "b[1].csv", ".hidden.csv", "~$a.csv", "folder.csv/x", ".git/c.csv",
		"in/Park/Park-20260301.csv", "in/Pier/Park-2026-03-02.csv", "in/Old-Town-2026-03-03.txt", "{shop}/x.log",
		"again/Ada (1).fit", "again/Bo(123).fit", "again/Cy (2024).fit", "again/Shop (2) 20260301 (1).gpx",
		"Cafe\u0301/Zoe\u0308/cre\u0300me-1.tsv", "No\u00ebl.tsv",
	} {
		path := filepath.Join(folder, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, nil, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	// Where links cannot be made, there is no loop to avoid.
	_ = os.Symlink("..", filepath.Join(folder, "in", "loop"))
	for path, want := range map[string]string{
		"a.csv":                           "a.csv",
		"none.csv":                        "",
		"a.csv/*":                         "",
		"?.csv":                           "",
		"*.CSV":                           "",
		"*.csv":                           "a.csv b[1].csv",
		"*[1].csv":                        "b[1].csv",
		".*.csv":                          ".hidden.csv",
		"{shop}/*":                        "{shop}/x.log",
		"**/*.csv":                        "a.csv b[1].csv in/Park/Park-20260301.csv in/Pier/Park-2026-03-02.csv",
		"**.txt":                          "in/Old-Town-2026-03-03.txt",
		"**/**/*.txt":                     "in/Old-Town-2026-03-03.txt",
		"again/{kiosk} {date}.gpx":        "again/Shop (2) 20260301 (1).gpx map[date:2026-03-01 kiosk:Shop (2)]",
		"Caf\u00e9/{runner}/cr\u00e8me-*": "Cafe\u0301/Zoe\u0308/cre\u0300me-1.tsv map[runner:Zo\u00eb]",
		"*/Zo\u00eb/*":                    "Cafe\u0301/Zoe\u0308/cre\u0300me-1.tsv",
		"Noe\u0308l.tsv":                  "No\u00ebl.tsv",
		"Noe\u0308l.*":                    "No\u00ebl.tsv",
		"in/Park/**":                      "in/Park/Park-20260301.csv",
		"in/{kiosk}-{date}.txt":           "in/Old-Town-2026-03-03.txt map[date:2026-03-03 kiosk:Old-Town]",
		"in/{kiosk}-*.txt":                "in/Old-Town-2026-03-03.txt map[kiosk:Old]",
		"in/Park/*{date}.csv":             "in/Park/Park-20260301.csv map[date:2026-03-01]",
		"in/{kiosk}/{kiosk}-*.csv":        "in/Park/Park-20260301.csv map[kiosk:Park]",

		"again/{runner}.fit": "again/Ada (1).fit map[runner:Ada] again/Bo(123).fit map[runner:Bo] " +
			"again/Cy (2024).fit map[runner:Cy (2024)]",
	} {
		matches, unread := New(folder, path).Find()
		var found []string
		for _, m := range matches {
			relative, _ := filepath.Rel(folder, m.Path)
			found = append(found, filepath.ToSlash(relative))
			if len(m.Values) > 0 {
				found = append(found, fmt.Sprint(m.Values))
			}
		}
		if got := strings.Join(found, " "); got != want || unread != nil {
			t.Errorf("%s finds %q, %v; want %q", path, got, unread, want)
		}
	}
}

func TestMatches(t *testing.T) {
	for _, c := range []struct {
		pattern, path string
		want          bool
	}{
		{"out/a.csv", "shop/out/../out/a.csv", true},
		{"out/a.csv", "out/a.csv", false},
		{"out/{kiosk}.csv", "shop/out/Park.csv", true},
		{"{kiosk}/a.csv", "shop/Park/a.csv", true},
		{"{kiosk}/a.csv", "shop/Park/b.csv", false},
		{"{kiosk}.csv", "shop/out/Park.csv", false},
		{"{kiosk}/{kiosk}.csv", "shop/Park/Park.csv", true},
		{"{kiosk}/{kiosk}.csv", "shop/Park/Pier.csv", false},
		{"{kiosk}/{kiosk}-*.csv", "shop/Old-Town/old-town-7.csv", true},
		{"{kiosk}/{kiosk}-*.csv", "shop/Old-Town/Old-Port-7.csv", false},
	} {
		if got := New("shop", c.pattern).Matches(c.path); got != c.want {
			t.Errorf("%s matches %s: %v", c.pattern, c.path, got)
		}
	}
}

func TestBraced(t *testing.T) {
	for path, want := range map[string]string{
		"{kiosk}/{date}.csv": "kiosk date",
		"{a b}.csv":          "",
		"*/{Shop}":           "Shop",
	} {
		if got := strings.Join(Braced(path), " "); got != want {
			t.Errorf("%s gives %q", path, got)
		}
	}
}

// FuzzNew checks that any text is a pattern, and that a name's pattern matches it with its stars and placeholders
// filled in.
func FuzzNew(f *testing.F) {
	for _, name := range []string{
		"*.csv", "{kiosk}-{date}.csv", `(a|b)[\{type}$`, "\x80\x82{runner}\n", "{{kiosk}}", "a/**/b",
	} {
		f.Add(name)
	}
	fill := strings.NewReplacer("*", "x", "{kiosk}", "K", "{runner}", "R", "{type}", "T", "{date}", "2026-03-01")
	f.Fuzz(func(t *testing.T, name string) {
		p := New("shop", name)
		// An accent would join the letter that is filled in before it.
		if !norm.NFC.IsNormalString(fill.Replace(name)) {
			return
		}
		spansFolders := strings.ContainsAny(name, "/"+string(filepath.Separator)) || strings.HasPrefix(name, "**")
		// A placeholder that comes twice may split a name differently, and then disagree with itself.
		words := slices.Sorted(slices.Values(Braced(name)))
		repeatsPlaceholder := len(slices.Compact(words)) < len(words)
		if spansFolders || repeatsPlaceholder {
			return
		}
		if path := filepath.Join("shop", fill.Replace(name)); !p.Matches(path) {
			t.Errorf("%q does not match %q", name, path)
		}
	})
}
