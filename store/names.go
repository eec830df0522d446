package store

import (
	"fmt"

	"github.com/agnivade/levenshtein"

	"github.com/tally/tally/store/internal/cell"
)

// spellings returns, for each key, the spelling that was loaded first, or "".
func spellings(t tx, kind string, keys []string) ([]string, error) {
	if some, err := one[bool](t, "SELECT EXISTS (SELECT 1 FROM names WHERE kind = ?)", kind); !some {
		return make([]string, len(keys)), err
	}
	return all[string](t, `
		SELECT coalesce((SELECT name FROM names WHERE kind = ? AND key = wanted.value ORDER BY by_hand, name), '')
		FROM json_each(?) AS wanted
		ORDER BY wanted.key`, kind, jsonArray(keys))
}

// loadedSpellings returns names as they were loaded, and warns of each that never was.
func loadedSpellings(t tx, kind string, names []string) (found []string, warnings []Problem, err error) {
	keys := make([]string, len(names))
	for i, name := range names {
		keys[i] = cell.Key(name)
	}
	if found, err = spellings(t, kind, keys); err != nil {
		return nil, nil, err
	}
	for i := range found {
		if found[i] != "" {
			continue
		}
		near, err := nearestName(t, kind, keys[i])
		if err != nil {
			return nil, nil, err
		}
		// A name added in sqlite3 may not have its true key yet.
		if found[i] = near; cell.Key(near) != keys[i] || near == "" {
			warning := Problem{Cause: fmt.Sprintf("no %s named %q was loaded", kind, names[i])}
			if found[i] = names[i]; near != "" {
				warning.Hint = fmt.Sprintf("the nearest is %q", near)
			}
			warnings = append(warnings, warning)
		}
	}
	return found, warnings, nil
}

func nearestName(t tx, kind, key string) (nearest string, err error) {
	least := 1 << 30
	err = each(t, func(row *struct{ Name string }) bool {
		if distance := levenshtein.ComputeDistance(key, cell.Key(row.Name)); distance < least {
			nearest, least = row.Name, distance
		}
		return least > 0
	}, "SELECT name FROM main.names WHERE kind = ? ORDER BY key, by_hand", kind)
	return nearest, err
}
