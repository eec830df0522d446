package show

import "github.com/xuri/excelize/v2"

// This file is what a sheet does for a grid: it keeps the names in view, and marks the totals.

// totalsColour is a light grey, which also shows in print.
const totalsColour = "EDEDED"

// gridStyles are the ids that a workbook has given to the styles of a grid's cells.
type gridStyles struct{ figuresHeader, total, twoPlacesTotal int }

func newGridStyles(book *excelize.File) (styles gridStyles, err error) {
	header := excelize.Style{Font: boldFont(), Alignment: &excelize.Alignment{Horizontal: "right"}}
	styles.figuresHeader, err = book.NewStyle(&header)
	if err != nil {
		return gridStyles{}, err
	}
	shaded := excelize.Fill{Type: "pattern", Pattern: 1, Color: []string{totalsColour}}
	total := excelize.Style{Font: boldFont(), Fill: shaded}
	styles.total, err = book.NewStyle(&total)
	if err != nil {
		return gridStyles{}, err
	}
	total.CustomNumFmt = new("0.00")
	styles.twoPlacesTotal, err = book.NewStyle(&total)
	return styles, err
}

// mostColumnsOnPage is how many can be read across one printed page. A year of months fits.
const mostColumnsOnPage = 16

// layOutForPrint turns a sheet's pages on their side, and fits a grid of so many columns to their width if it can.
func layOutForPrint(book *excelize.File, name string, columns int) error {
	properties := excelize.SheetPropsOptions{FitToPage: new(columns <= mostColumnsOnPage)}
	if err := book.SetSheetProps(name, &properties); err != nil {
		return err
	}
	const anyNumber = 0
	page := excelize.PageLayoutOptions{Orientation: new("landscape"), FitToWidth: new(1), FitToHeight: new(anyNumber)}
	return book.SetPageLayout(name, &page)
}

func (s *sheet) freezeHeaderAndNames() error {
	firstFigure, err := excelize.CoordinatesToCellName(s.pivot.NameColumns+1, 2)
	if err != nil {
		return err
	}
	return s.writer.SetPanes(&excelize.Panes{
		Freeze:      true,
		XSplit:      s.pivot.NameColumns,
		YSplit:      1,
		TopLeftCell: firstFigure,
		ActivePane:  "bottomRight",
	})
}

// gridCell is styledCell for a grid, whose rows have so many columns. A total is marked even if it is blank.
func (s *sheet) gridCell(c Cell, column, columns int) excelize.Cell {
	var cell excelize.Cell
	if c.Kind != Null {
		cell = s.styledCell(c, column)
	}
	if isHeader := s.rowsAdded == 1; isHeader {
		if column >= s.pivot.NameColumns {
			cell.StyleID = s.gridStyles.figuresHeader
		}
		return cell
	}
	placeUnderHeader := s.rowsAdded - 2
	isTotal := s.pivot.isTotalRow(placeUnderHeader) || s.pivot.isTotalColumn(column, columns)
	switch {
	case isTotal && cell.StyleID == s.styles.twoPlaces:
		cell.StyleID = s.gridStyles.twoPlacesTotal
	case isTotal:
		cell.StyleID = s.gridStyles.total
	}
	return cell
}
