package names

import (
	"cmp"
	"maps"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/db"
)

// categoryMark stands before a category where a selection could have a name.
const categoryMark = "@"

// SpellCategory returns a category as it is stored. Any spelling of api.OtherCategory becomes just that.
func SpellCategory(category string) string {
	if cell.Key(category) == cell.Key(api.OtherCategory) {
		return api.OtherCategory
	}
	return cell.Tidy(category)
}

// Categories holds the category of each name of one kind. The view name_categories has the same.
type Categories struct {
	kind string
	// byName has each name that a spelling in use counts as. Its value is "" for no category.
	byName map[string]string
}

// readCategories works out the categories of the names that some spellings count as. A rule beats a till.
func readCategories(t *db.Tx, s *Spellings) (*Categories, error) {
	rules, err := CategoryRules(t)
	if err != nil {
		return nil, err
	}
	ofTill, err := tillCategories(t, s.kind)
	if err != nil {
		return nil, err
	}
	matches := newCategoryMatches(s.kind, rules, s.rules)
	c := &Categories{kind: s.kind, byName: make(map[string]string, len(s.All))}
	for _, spelling := range s.All {
		if name := spelling.CountsAs; name != "" {
			key := keyOf(s.kind, name)
			c.byName[name] = cmp.Or(matches.categoryOf(key), ofTill[key])
		}
	}
	return c, nil
}

// tillCategories returns the latest category that a till gave each name of a kind, by the name's key.
func tillCategories(t *db.Tx, kind string) (map[string]string, error) {
	byKey := map[string]string{}
	if kind != Flavor {
		return byKey, nil
	}
	err := t.Scan("SELECT key, category FROM main.tally_till_categories", nil, func(r db.Row) bool {
		byKey[r.Text(0)] = r.Text(1)
		return true
	})
	return byKey, err
}

// Of returns the category of a name as it is printed, or "" if it has none.
func (c *Categories) Of(name string) string { return c.byName[name] }

// OrOther returns the category of a name, or else api.OtherCategory.
func (c *Categories) OrOther(name string) string { return cmp.Or(c.byName[name], api.OtherCategory) }

// All returns the categories that some name has, in order.
func (c *Categories) All() []string {
	inUse := map[string]bool{}
	for _, category := range c.byName {
		inUse[category] = true
	}
	delete(inUse, "")
	return Sorted(c.kind, maps.Keys(inUse))
}

// Names returns the names in a category, in order. Its spelling makes no difference.
func (c *Categories) Names(category string) []string {
	printed := SpellCategory(category)
	for _, other := range c.All() {
		if cell.Key(other) == cell.Key(category) {
			printed = other
		}
	}
	return c.Split(nil)[printed]
}

// Split groups some names by their categories, as OrOther gives them. If names is nil, it groups every name, in order.
func (c *Categories) Split(names []string) map[string][]string {
	if names == nil {
		names = Sorted(c.kind, maps.Keys(c.byName))
	}
	split := map[string][]string{}
	for _, name := range names {
		split[c.OrOther(name)] = append(split[c.OrOther(name)], name)
	}
	return split
}

// RollUp returns the categories of some names, as OrOther gives them, each once. They have only a Text and a Key.
func (c *Categories) RollUp(names []Spelling) (categories []Spelling) {
	seen := map[string]bool{}
	for _, name := range names {
		if category := c.OrOther(name.Text); !seen[category] {
			seen[category] = true
			categories = append(categories, Spelling{Text: category, Key: cell.Key(category)})
		}
	}
	return categories
}
