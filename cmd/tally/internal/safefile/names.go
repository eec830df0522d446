package safefile

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// longest is how many bytes of a name are kept.
const longest = 100

// Names returns a part of a file name for each of some distinct names. No part
// leaves its folder or is hidden, and no two are the same file on any system.
//
// A name that cannot stand as it is gets a digest of itself at its end. A
// counter would make its file depend on what other names there are.
func Names(names []string) []string {
	parts := make([]string, len(names))
	taken := map[string]bool{}
	for i, name := range names {
		part := name
		if !isSafe(name) || taken[fold(name)] {
			digest := sha256.Sum256([]byte(name))
			part = fmt.Sprintf("%s~%x", stem(name), digest[:4])
			if taken[fold(part)] {
				part = fmt.Sprintf("%s~%x", stem(name), digest)
			}
		}
		parts[i] = part
		taken[fold(part)] = true
	}
	return parts
}

func isSafe(name string) bool {
	return replaceUnsafe(name) == name && strings.Trim(name, ". ") == name && len(name) <= longest && !isDevice(fold(name))
}

// stem returns as much of a name as can stand before a digest.
func stem(name string) string {
	safe := replaceUnsafe(name)
	short := strings.ToValidUTF8(safe[:min(len(safe), longest)], "")
	return strings.ReplaceAll(short, ".", "_")
}

// replaceUnsafe also replaces ~, so that no name can pass for another with its digest.
func replaceUnsafe(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) || strings.ContainsRune(`/\:*?"<>|~`, r) {
			return '_'
		}
		return r
	}, name)
}

// fold returns a name as it is seen by a file system that ignores letter case and normal form.
func fold(name string) string { return norm.NFC.String(strings.ToLower(strings.ToUpper(name))) }

// isDevice reports whether Windows would take a name in lower case for a device.
func isDevice(name string) bool {
	base, _, _ := strings.Cut(name, ".")
	numbered := len(base) == 4 && slices.Contains([]string{"com", "lpt"}, base[:3]) && unicode.IsDigit(rune(base[3]))
	return numbered || slices.Contains([]string{"con", "prn", "aux", "nul"}, base)
}
