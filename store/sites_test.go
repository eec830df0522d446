package store_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/tally/tally/store"
)

func onSite(name string) store.LoadOptions { return store.LoadOptions{Site: name} }

const visitsByPage = "SELECT page_code, sum(views) FROM visits GROUP BY 1 ORDER BY 1"

func TestAFileWithAnotherSiteIsReadAnew(t *testing.T) {
	f := newFixture(t)
	const crawl = "url,title\nhttps://a.example/,Home\nhttps://b.example/,Books\n"
	wantWarning(t, f.load("pages", "crawl.csv", crawl), "--site auto")
	wantWarning(t, f.loadWith("pages", "crawl.csv", crawl, onSite("auto")), "")
	f.expect("SELECT page_code FROM pages ORDER BY 1", "a.example/", "b.example/")

	for _, site := range []string{"", "typo", "a.example"} {
		f.loadWith("visits", "views.csv", "url,views\n/,3\n", onSite(site))
	}
	f.expect(visitsByPage, "a.example/|3")
	f.expectSound()
}

func TestARotatedLogWithAnotherSiteIsReadAnew(t *testing.T) {
	f := newFixture(t)
	log := logLines(1, 6, browserAgent)
	f.loadWith("visits", "access.log", log, onSite("typo"))
	f.loadWith("visits", "access.log.1", log, onSite("a"))
	f.expect("SELECT substr(page_code, 1, 2), count(*) FROM visits GROUP BY 1", "a/|6")
}

func TestTwoSitesAreNeverOneExport(t *testing.T) {
	const views = "url,views\n/,3\n"
	for _, c := range []struct{ first, second, secondText, want string }{
		{"a.csv", "b.csv", views, "b/|3"},
		{"", "", views, "b/|3"},
		{"export.csv", "export.csv", "url,views\n/,4\n", "b/|4"},
	} {
		f := newFixture(t)
		f.loadWith("visits", c.first, views, onSite("a"))
		f.loadWith("visits", c.second, c.secondText, onSite("b"))
		f.loadWith("visits", c.second, c.secondText, onSite("b"))
		f.expect(visitsByPage, "a/|3", c.want)
	}
}

func TestPagesOfAnotherHostGetAWarning(t *testing.T) {
	f := newFixture(t)
	f.load("pages", "a.csv", "url,title\nhttps://a.example/,Home\nhttps://a.example/fees,Fees\n")
	wantWarning(t, f.load("pages", "later.csv", "url,title\nhttps://www.a.example/,Welcome\n"), "")
	const moved = "url,title\nhttps://new.example/,Welcome\nhttps://new.example/fees,Fees\n"
	wantWarning(t, f.load("pages", "moved.csv", moved), "")
	const halfRetitled = "url,title\nhttps://c.example/,Hello\nhttps://c.example/fees,Fees\n"
	wantWarning(t, f.load("pages", "half.csv", halfRetitled), "")
	wantWarning(t, f.load("pages", "b.csv", "url,title\nhttps://b.example/,Books\n"), "--site NAME")
}

func TestPagesOfAnotherFolderGetAWarning(t *testing.T) {
	f := newFixture(t)
	load := func(name, title string, options store.LoadOptions) store.Loaded {
		folder := filepath.Join(f.dir, name)
		must(t, os.MkdirAll(folder, 0o777))
		must(t, os.WriteFile(filepath.Join(folder, "index.html"), []byte("<title>"+title+"</title>"), 0o666))
		results, err := f.Load(t.Context(), "pages", []store.Source{{Name: folder}}, options)
		must(t, err)
		return results[0]
	}
	load("school", "Home", onSite(""))
	wantWarning(t, load("school", "Welcome", onSite("")), "")
	wantWarning(t, load("www.library.example", "Books", onSite("")), "--site NAME")
	wantWarning(t, load("www.library.example", "Books", onSite("auto")), "")
	f.expect("SELECT page_code, title FROM pages ORDER BY 1", "/|Welcome", "library.example/|Books")
}
