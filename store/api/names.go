package api

// Rule is an alias, which counts a name as another, or an exclusion, which leaves a name out.
// Rules apply when a report runs, so they reach past and future rows and change none.
type Rule struct {
	// Kind is kiosk, flavor, runner, type or page. An exclusion may also be for a word.
	Kind string
	// Name is what the rule is for. A * in it matches any text.
	Name string
	// CountsAs is the target of an alias. It is empty in an exclusion.
	CountsAs string
}

// Name is a kiosk, flavor, runner, type or page that was loaded.
type Name struct {
	// Name is the spelling that reports print.
	Name string
	// Rows counts the sales, workouts or visits that have it.
	Rows int64
	// CountsAs is empty unless an alias makes it another name.
	CountsAs string
	// Excluded is set if a rule leaves it out.
	Excluded bool
	// Similar is a likely other spelling of it, if there is one.
	Similar string
}
