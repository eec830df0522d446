package option

import "github.com/tally/tally/store"

// Usage returns the error for a wrong command line. hint may be empty.
func Usage(cause, hint string, remedies ...store.Remedy) error {
	return Bad("", cause, hint, remedies...)
}

// Bad returns the error for a wrong flag or key. cause is worded to follow its name, and hint may be empty.
func Bad(name, cause, hint string, remedies ...store.Remedy) error {
	problem := store.Problem{Flag: store.Flag{Name: name}, Cause: cause, Hint: hint, Remedies: remedies}
	return &store.Error{Err: store.ErrBadOption, Problems: []store.Problem{problem}}
}

// Remedy returns the remedy that reads "--name value effect". value may be empty.
func Remedy(name, value, effect string) store.Remedy {
	return store.Remedy{Flags: []store.Flag{{Name: name, Value: value}}, After: effect}
}
