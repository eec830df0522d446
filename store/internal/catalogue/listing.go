package catalogue

import (
	"cmp"

	"github.com/tally/tally/store/internal/db"
)

// Name is a name that was loaded. store.Name documents it.
type Name struct {
	Name     string
	Rows     int64
	CountsAs string
	Excluded bool
	Similar  string
}

// Names returns the names of a kind as they are printed, in order, without Similar.
func (n *Naming) Names(t *db.Tx, kind string) (names []Name, err error) {
	if err := checkKind(kind, Kinds[:len(Kinds)-1]); err != nil {
		return nil, err
	}
	query := "SELECT " + n.spelling(kind, "own.key") + ", sum(rows) FROM " + n.names(kind) + " AS own WHERE kind = '" + kind + "' GROUP BY key ORDER BY key"
	if kind == pageKind {
		query = "SELECT page_code, sum(rows) FROM (SELECT page_code, rows FROM (" + viewsByPage + ") UNION ALL SELECT page_code, 0 FROM pages) GROUP BY 1 ORDER BY 1"
	}
	printed := map[string]string{}
	err = t.Scan(query, nil, func(r db.Row) bool {
		names = append(names, Name{Name: r.Text(0), Rows: r.Int(1)})
		if n.HasRules(kind) {
			printed[keyOf(kind, r.Text(0))] = r.Text(0)
		}
		return true
	})
	for i := 0; i < len(names) && n.HasRules(kind); i++ {
		key := keyOf(kind, names[i].Name)
		if r := n.rules.deciding(kind, key); r != nil && keyOf(kind, r.final) != key {
			names[i].CountsAs, names[i].Excluded = cmp.Or(printed[keyOf(kind, r.final)], r.final), r.final == ""
		}
	}
	return names, err
}

// Spelt returns each name as it is printed.
func Spelt(names []Name) (spellings []string) {
	for _, name := range names {
		spellings = append(spellings, name.Name)
	}
	return spellings
}
