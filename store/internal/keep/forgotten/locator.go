package forgotten

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
)

// IsMask reports whether a text stands in the place of another.
func IsMask(text string) bool {
	return text == Erased || (strings.HasPrefix(text, maskStart) && strings.HasSuffix(text, "]"))
}

// Locator finds the files behind masked paths, by masking the names that their folders hold. It reads each folder once.
// Its zero value is ready.
type Locator struct {
	// folders has the names in each folder, by their masks.
	folders map[string]map[string]string
}

// Locate returns the path that a stored one stands for. A mask stays if its file or folder has gone, so that the path
// leads nowhere.
func (l *Locator) Locate(path string) string {
	if !strings.Contains(path, maskStart) {
		return path
	}
	parts := partsOf(path)
	for i, part := range parts {
		if IsMask(part) {
			folder := strings.Join(append(parts[:i:i], "."), "/")
			parts[i] = cmp.Or(l.namesIn(folder)[part], part)
		}
	}
	return filepath.FromSlash(strings.Join(parts, "/"))
}

// Locate is Locator.Locate, for one path.
func Locate(path string) string { return new(Locator).Locate(path) }

func (l *Locator) namesIn(folder string) map[string]string {
	if names := l.folders[folder]; names != nil {
		return names
	}
	names := map[string]string{}
	// A folder that cannot be read shows nothing.
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		names[Mask(entry.Name())] = entry.Name()
	}
	if l.folders == nil {
		l.folders = map[string]map[string]string{}
	}
	l.folders[folder] = names
	return names
}
