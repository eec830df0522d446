package store

import "github.com/tally/tally/store/problem"

// The kinds of Error that callers tell apart, with errors.Is.
var (
	// ErrBadOption is for an option, a selection or a rule that cannot be used.
	ErrBadOption = problem.ErrBadOption
	// ErrBadInput is for a file that cannot be read, or that could be read in two ways.
	ErrBadInput = problem.ErrBadInput
	// ErrNoData is for a database that is not there, or has nothing loaded.
	ErrNoData = problem.ErrNoData
	// ErrLocked is for a database that another program kept locked for longer than the wait.
	ErrLocked = problem.ErrLocked
)

type (
	// Problem is a warning, or one cause of an Error.
	Problem = problem.Problem
	// Error is a failure that comes with an explanation. The database is as it was.
	Error = problem.Error
	// Remedy is a hint that names the flags to give.
	Remedy = problem.Remedy
	// Flag is a flag with its value.
	Flag = problem.Flag
)

// CommandLine returns flags as they are typed in a shell.
func CommandLine(flags []Flag) string { return problem.CommandLine(flags) }

// ShellWord quotes text for a shell, if it needs that.
func ShellWord(text string) string { return problem.ShellWord(text) }
