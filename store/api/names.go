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
	// Category is that of the name which it counts as, if that has one.
	Category string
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

// CategoryRule puts a name in a category, such as a flavor among the sorbets or a runner in a team.
// Like a Rule, it applies when a report runs.
type CategoryRule struct {
	// Kind is kiosk, flavor, runner, type or page.
	Kind string
	// Name is what the rule is for. A * in it matches any text.
	Name string
	// Category may have the @ before it with which a Selection names it. Letter case and spacing make no difference.
	Category string
}

// OtherCategory is the category that a Selection takes a name to be in, if it has none.
const OtherCategory = "Other"

// Doubles are the workouts that two exports have both stored, under names that an alias has since joined.
type Doubles struct {
	// Files are the paths of the exports' latest versions. The first has the name that was given the alias, unless
	// both or neither do. Loading either with Replace leaves each workout once.
	Files [2]string
	// Workouts counts those that are stored twice.
	Workouts int64
}
