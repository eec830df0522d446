package dashboard

import (
	"github.com/tally/tally/cmd/tally/internal/show"
	"github.com/tally/tally/store"
)

func addVisitsRankings(r *rankings) error {
	if err := addTopPages(r); err != nil {
		return err
	}
	if err := r.addCategories("top-pages", views, "page", "Sections"); err != nil {
		return err
	}
	hasTitles, err := hasRows(r.database, "pages")
	if err != nil || !hasTitles {
		return err
	}
	return addWordPairs(r)
}

// addTopPages puts each page's title by its code.
func addTopPages(r *rankings) error {
	c, err := r.read("top-pages", views)
	if err != nil {
		return err
	}
	for _, row := range c.rows {
		c.cell(row, "page_code").Annotation = &show.Annotation{Aside: c.cell(row, "title").Text}
	}
	c.drop("title")
	r.add(c)
	return nil
}

// addWordPairs makes one column of a pair's two words.
func addWordPairs(r *rankings) error {
	c, err := r.read(store.TopBigram, views)
	if err != nil {
		return err
	}
	for _, row := range c.rows {
		c.cell(row, "first").Text += " " + c.cell(row, "second").Text
	}
	c.drop("second")
	r.add(c)
	return nil
}
