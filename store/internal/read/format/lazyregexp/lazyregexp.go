// Package lazyregexp compiles a regular expression when it is first used. Reading has dozens, and most commands
// read no file, so compiling them all would only slow every start.
package lazyregexp

import (
	"regexp"
	"sync"
)

// Regexp returns the compiled expression.
type Regexp func() *regexp.Regexp

// New takes an expression that is known to be valid.
func New(expression string) Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}
