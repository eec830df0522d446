package checked

// FlavorCategory is the category that a file of sales gives a flavor, in the last of its sales that has one. It is no
// part of any row, so files are compared without it.
type FlavorCategory struct {
	// FlavorKey is the flavor's cell.Key.
	FlavorKey string
	Category  string
	// SoldAt is the minute of that sale, as YYYYMMDDHHMM. It is 0 if the sale has no date.
	SoldAt int64
}
