package store

import "github.com/tally/tally/store/problem"

// The kinds of Error that callers tell apart, with errors.Is.
var (
	ErrBadOption = problem.ErrBadOption
	ErrBadInput  = problem.ErrBadInput
	ErrNoData    = problem.ErrNoData
	ErrLocked    = problem.ErrLocked
)

type (
	// Problem is a warning, or one cause of an Error.
	Problem = problem.Problem
	// Error is a failure that comes with an explanation. The database is as it was.
	Error = problem.Error
	// Remedy is a way out of a Problem that takes flags.
	Remedy = problem.Remedy
	// Flag is a flag with its value.
	Flag = problem.Flag
)

// CommandLine words flags as they are typed.
func CommandLine(flags []Flag) string { return problem.CommandLine(flags) }

// ShellWord quotes text for a shell, if it needs that.
func ShellWord(text string) string { return problem.ShellWord(text) }
