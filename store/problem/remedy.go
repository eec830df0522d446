package problem

import (
	"slices"
	"strings"
)

// Flag is a flag with its value. A command line and a tally.toml each word it in their own way.
type Flag struct {
	// Name has no dashes. Value is empty for a switch.
	Name, Value string
}

// String words the flag for a command line, ready to paste.
func (f Flag) String() string {
	if f.Value == "" {
		return "--" + f.Name
	}
	// A switch takes its value only after an equals sign.
	if f.Value == "false" {
		return "--" + f.Name + "=false"
	}
	return "--" + f.Name + " " + ShellWord(f.Value)
}

// Remedy is a way out of a Problem: a sentence with flags in it, which are to be given together.
type Remedy struct {
	Before string
	Flags  []Flag
	After  string
}

// WithFlag returns the Remedy "before --name value".
func WithFlag(before, name, value string) Remedy {
	return Remedy{Before: before, Flags: []Flag{{name, value}}}
}

// Worded returns the sentence, with its flags as word puts them.
func (w Remedy) Worded(word func([]Flag) string) string {
	parts := []string{w.Before, word(w.Flags), w.After}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " ")
}

// CommandLine words flags as they are typed.
func CommandLine(flags []Flag) string {
	words := make([]string, len(flags))
	for i, flag := range flags {
		words[i] = flag.String()
	}
	return strings.Join(words, " ")
}

// ShellWord quotes text for a shell, if it needs that.
func ShellWord(s string) string {
	if s != "" && strings.Trim(strings.ToLower(s), "abcdefghijklmnopqrstuvwxyz0123456789=_-+.,/:") == "" {
		return s
	}
	return "'" + strings.ReplaceAll(s, "'", `'\''`) + "'"
}
