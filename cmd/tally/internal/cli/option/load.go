package option

import "github.com/tally/tally/store"

// Answers are the answers to a question about rows that were loaded before.
type Answers struct {
	Refresh bool `flag:"refresh" help:"if tally asks: the file is a new version, so take back the stored rows that it lacks"`
	Merge   bool `flag:"merge" help:"if tally asks: add the file's new rows, and take none back"`
	Append  bool `flag:"append" help:"if tally asks: these are other rows, such as a second till's, so count them all"`
	Replace bool `flag:"replace" help:"take back the rows of the last file at this path, and load this one in its place"`
}

// IsAnswer reports whether a flag is one of Answers.
func IsAnswer(flag store.Flag) bool { return FlagsOf(&Answers{}).Lookup(flag.Name) != nil }

// Mode returns the mode of the answer that was given, or store.Recognise for none. It fails if there are two.
func (a Answers) Mode() (store.Mode, error) { return onlyMode(a.modes()) }

func (a Answers) modes() []store.Mode {
	var modes []store.Mode
	if a.Merge {
		modes = append(modes, store.Merge)
	}
	if a.Refresh {
		modes = append(modes, store.Refresh)
	}
	if a.Append {
		modes = append(modes, store.Append)
	}
	if a.Replace {
		modes = append(modes, store.Replace)
	}
	return modes
}

func onlyMode(modes []store.Mode) (store.Mode, error) {
	switch len(modes) {
	case 0:
		return store.Recognise, nil
	case 1:
		return modes[0], nil
	}
	remedy := Remedy(modes[0].Flag(), "", "is the first; give only one")
	return store.Recognise, Bad(modes[1].Flag(), "is a second answer to one question", "", remedy)
}

// Load is the flags of load, which run and the sources of tally.toml share.
type Load struct {
	store.LoadOptions
	Answers     Answers
	Again       bool   `flag:"again" help:"add every row, even if it was loaded before"`
	RejectsFile string `flag:"rejects" help:"save any bad rows to this «file», under their header"`
	DryRun      bool   `flag:"dry-run" help:"show how each file is understood and what it would change, and store nothing"`
}

// ResolveMode sets Mode from Answers and Again. It fails if they ask for two modes.
func (l *Load) ResolveMode() error {
	modes := l.Answers.modes()
	if l.Again {
		modes = append(modes, store.Again)
	}
	mode, err := onlyMode(modes)
	l.Mode = mode
	return err
}
