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

// Forgotten says what was erased of a runner.
type Forgotten struct {
	// Names are the runner's name and its aliases.
	Names []string
	// Rows counts the workouts that left the diary.
	Rows int64
	// Spared lists the paths of other people's loads that keep the words of a forgotten name, since those also name a
	// month or a sport, or are part of a name that is in use.
	Spared []string
}
