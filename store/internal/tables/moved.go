package tables

// Free is FreeText.
//
//go:fix inline
const Free = FreeText
