package migrations

import (
	_ "embed"
	"slices"
	"strings"
	"sync"
)

//go:generate go test -run TestSchemaIsCurrent -update

// Schema is the text of schema.sql. Running it gives the same objects as all the migrations do, and sooner.
//
//go:embed schema.sql
var Schema string

// Object is a table, index, view or trigger of the latest format.
type Object struct {
	// Type is in lower case.
	Type, Name string
	// SQL is the statement that makes it, just as sqlite_schema holds that.
	SQL string
}

// IsRelation reports whether the object is a selected_ view. A user may put a table or view of their own in its place.
func (o Object) IsRelation() bool { return strings.HasPrefix(o.Name, "selected_") }

// Objects returns the objects of the latest format, in an order in which they can be made.
func Objects() []Object { return slices.Clone(objects()) }

// Find returns the object of a name, or the zero Object.
func Find(name string) Object {
	for _, o := range objects() {
		if o.Name == name {
			return o
		}
	}
	return Object{}
}

// statementEnd follows each statement of schema.sql. A semicolon alone also stands within triggers and comments.
const statementEnd = ";\n\n"

var objects = sync.OnceValue(func() (all []Object) {
	for text := range strings.SplitSeq(Schema+"\n", statementEnd) {
		// A heading may stand before the statement.
		start := strings.Index(text, "CREATE ")
		if start < 0 {
			continue
		}
		sql := text[start:]
		firstLine, _, _ := strings.Cut(sql, "\n")
		words := strings.Fields(strings.Replace(firstLine, "CREATE UNIQUE ", "CREATE ", 1))
		all = append(all, Object{Type: strings.ToLower(words[1]), Name: strings.Trim(words[2], `"`), SQL: sql})
	}
	return all
})
