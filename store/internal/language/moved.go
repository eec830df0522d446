package language

// Within is OccursIn.
//
//go:fix inline
func (l List) Within(text string) bool { return l.OccursIn(text) }
