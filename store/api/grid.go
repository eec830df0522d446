package api

// Grid is a ranking with a row for each name, and a column for each group.
type Grid struct {
	// Subject holds the names of the columns that say what a row is about, and Groups the label of each group.
	Subject, Groups []string
	// AddsUp is set if the figure has totals. The Rows are then in the order of theirs, from the highest. Otherwise
	// they are in the order that the ranking has for the whole selection.
	AddsUp bool
	Rows   []GridRow
	// Total holds the sums of all the rows, also of those that Selection.Top has cut. It has no Names. It is nil unless
	// the figure adds up and there are rows.
	Total *GridRow
}

// GridRow is a row of a Grid.
type GridRow struct {
	// Names has a value for each column of the subject, and Figures one for each group. Where the ranking has no row, a
	// figure that adds up is 0, and any other is NULL.
	Names, Figures []Value
	// Total is the sum of the Figures, before they were rounded. It is NULL if they do not add up.
	Total Value
}
