package problem

import "strings"

// Flag is a flag of the tally command, with its value. Most flags are also a key of tally.toml, and a field of an
// options struct in package store.
type Flag struct {
	// Name is the flag's name without the leading dashes, such as "date-order".
	Name string
	// Value is the flag's value, unquoted. It is empty for a switch that is turned on, and "false" for one turned off.
	Value string
}

// String returns the flag as it is typed in a shell, with any quotes that its value needs.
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

// CommandLine returns flags as they are typed in a shell, with spaces between them.
func CommandLine(flags []Flag) string {
	words := make([]string, len(flags))
	for i, flag := range flags {
		words[i] = flag.String()
	}
	return strings.Join(words, " ")
}

// safeInShell lists the characters that need no quotes, in lower case.
const safeInShell = "abcdefghijklmnopqrstuvwxyz0123456789=_-+.,/:"

// ShellWord returns text as one word for a POSIX shell. It adds quotes only if they are needed.
func ShellWord(text string) string {
	isSafe := text != "" && strings.Trim(strings.ToLower(text), safeInShell) == ""
	if isSafe {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
