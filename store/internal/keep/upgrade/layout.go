package upgrade

import (
	"slices"
	"strings"
	"sync"

	"github.com/tally/tally/migrations"
	"github.com/tally/tally/store/internal/db"
)

// layout is what a new database of some format holds.
type layout struct {
	objects []db.Object
	columns []column
}

type column struct{ Table, Name string }

// hasName reports whether any object has a name.
func (l layout) hasName(name string) bool {
	return slices.ContainsFunc(l.objects, func(o db.Object) bool { return strings.EqualFold(o.Name, name) })
}

// holds reports whether an object has the name and the type of one in the layout.
func (l layout) holds(object db.Object) bool {
	return slices.ContainsFunc(l.objects, func(o db.Object) bool {
		return o.Type == object.Type && strings.EqualFold(o.Name, object.Name)
	})
}

// layouts returns the layout of each format, by its number. It finds them by running the migrations one by one.
var layouts = sync.OnceValues(func() ([]layout, error) {
	formats := []layout{{}}
	err := db.WithScratch(func(t *db.Tx) error {
		for _, migration := range migrations.Texts() {
			if err := t.Exec(migration); err != nil {
				return err
			}
			l, err := layoutOf(t)
			if err != nil {
				return err
			}
			formats = append(formats, l)
		}
		return nil
	})
	return formats, err
})

func layoutOf(t *db.Tx) (layout, error) {
	objects, err := t.Schema()
	if err != nil {
		return layout{}, err
	}
	columns, err := db.All[column](t, `
		SELECT tables.name AS "table", columns.name
		FROM sqlite_schema AS tables, pragma_table_info(tables.name) AS columns
		WHERE tables.type = 'table'`)
	return layout{objects: objects, columns: columns}, err
}
