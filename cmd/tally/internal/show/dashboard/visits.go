package dashboard

import (
	"github.com/tally/tally/cmd/tally/internal/show/render"
	"github.com/tally/tally/store"
)

// addVisits puts each page's title by its code, and makes one column of a pair's words.
func addVisits(b *builder, p *part, h *history) {
	pages := b.ranking(h, "top-pages", views)
	for _, row := range pages.rows {
		row[pages.column("page_code")].Mark = &render.Mark{Aside: row[pages.column("title")].Text}
	}
	pages.drop(pages.column("title"))
	b.addRanking(p, pages)

	if !b.isFilled("pages") {
		return
	}
	pairs := b.ranking(h, store.TopBigram, views)
	for _, row := range pairs.rows {
		row[pairs.column("first")].Text += " " + row[pairs.column("second")].Text
	}
	pairs.drop(pairs.column("second"))
	b.addRanking(p, pairs)
}
