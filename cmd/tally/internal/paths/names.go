package paths

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

const (
	// longestName is how many bytes of a name are kept. Most systems allow 255 in a file's name, which must also
	// hold a whole digest and the rest of the user's path.
	longestName = 100
	// shortDigestBytes tell nearly any two names apart. If they do not, the whole digest is used.
	shortDigestBytes = 4
)

// windowsDevice matches a name in lower case that Windows takes for a device, whatever its extension.
var windowsDevice = regexp.MustCompile(`^(con|prn|aux|nul|com\d|lpt\d)(\.|$)`)

// SafeNames returns a part of a file name for each of some distinct names. No part leaves its folder or is hidden,
// and no two are the same file on any system.
//
// A name that cannot stand as it is gets a digest of itself at its end. A counter would make its file depend on
// what other names there are.
func SafeNames(names []string) []string {
	parts := make([]string, len(names))
	taken := map[string]bool{}
	for i, name := range names {
		parts[i] = safeName(name, taken)
		taken[Fold(parts[i])] = true
	}
	return parts
}

// NameBehind returns the name for which SafeNames gave a part, if only its dots were replaced. It returns any other
// part as it is.
func NameBehind(part string) string {
	stem, _, _ := strings.Cut(part, "~")
	if name := strings.ReplaceAll(stem, "_", "."); safeName(name, nil) == part {
		return name
	}
	return part
}

func safeName(name string, taken map[string]bool) string {
	if isSafe(name) && !taken[Fold(name)] {
		return name
	}
	digest := sha256.Sum256([]byte(name))
	short := fmt.Sprintf("%s~%x", stem(name), digest[:shortDigestBytes])
	if !taken[Fold(short)] {
		return short
	}
	return fmt.Sprintf("%s~%x", stem(name), digest)
}

func isSafe(name string) bool {
	hasSafeCharacters := replaceUnsafe(name) == name
	// A dot at the start hides a file, and Windows drops dots and spaces at the end.
	hasSafeEnds := strings.Trim(name, ". ") == name
	return hasSafeCharacters && hasSafeEnds && len(name) <= longestName && !windowsDevice.MatchString(Fold(name))
}

// stem returns as much of a name as can stand before a digest.
func stem(name string) string {
	safe := replaceUnsafe(name)
	// The cut may fall inside a character.
	short := strings.ToValidUTF8(safe[:min(len(safe), longestName)], "")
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

// Fold returns a name as it is seen by a file system that ignores letter case and normal form.
func Fold(name string) string { return norm.NFC.String(strings.ToLower(strings.ToUpper(name))) }
