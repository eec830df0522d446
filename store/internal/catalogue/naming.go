package catalogue

import (
	"fmt"
	"strings"

	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/sqltext"
)

// Naming writes the SQL by which a report gives each name one spelling, and honours
// the rules. That SQL only reads, and runs in the sqlite3 shell. It mentions the
// rules of a kind only if there are some.
type Naming struct {
	rules rulebook
	// unfolded holds, by kind, the spellings whose keys an edit by hand has left wrong until the next write.
	unfolded map[string][]keyed
}

// keyed is a spelling with its right key.
type keyed struct{ name, key string }

// ReadNaming returns the Naming for the database as it is.
func ReadNaming(t *db.Tx) (*Naming, error) {
	rules, err := readRules(t)
	if err != nil {
		return nil, err
	}
	n := &Naming{rules: rules, unfolded: map[string][]keyed{}}
	err = t.Scan("SELECT kind, name, tally_key(name) FROM names INDEXED BY names_pending WHERE pending AND key <> tally_key(name)", nil, func(r db.Row) bool {
		n.unfolded[r.Text(0)] = append(n.unfolded[r.Text(0)], keyed{r.Text(1), r.Text(2)})
		return true
	})
	return n, err
}

// names returns the table names, or a relation in its place that has the keys of a kind right.
func (n *Naming) names(kind string) string {
	var keys [][]db.Value
	for _, k := range n.unfolded[kind] {
		keys = append(keys, []db.Value{db.Str(k.name), db.Str(k.key)})
	}
	if keys == nil {
		return "main.names"
	}
	return `(
  SELECT kind, name, coalesce(fix.column2, key) AS key, rows, by_hand
  FROM main.names
  LEFT JOIN (` + valuesList(keys) + `) AS fix ON fix.column1 = name
)`
}

// ruled does the same for the table ruled_names.
func (n *Naming) ruled(kind string) string {
	var names []string
	var rows [][]db.Value
	for _, k := range n.unfolded[kind] {
		names = append(names, sqltext.Quote(k.name))
		if r := n.rules.deciding(kind, k.key); r != nil {
			rows = append(rows, ruledRow(kind, k.name, r.final))
		}
	}
	if names == nil {
		return "main.ruled_names"
	}
	sql := "SELECT * FROM main.ruled_names WHERE name NOT IN (" + strings.Join(names, ", ") + ")"
	if rows != nil {
		sql += "\n  UNION ALL\n  " + valuesList(rows)
	}
	return "(\n  " + sql + "\n)"
}

// HasRules reports whether a kind has any rule.
func (n *Naming) HasRules(kind string) bool { return len(n.rules[kind]) > 0 }

// spelling returns an expression for how the loaded name with a key is printed.
func (n *Naming) spelling(kind, key string) string {
	order := "by_hand, name"
	if kind == "flavor" {
		order = "(SELECT id FROM main.flavors WHERE flavors.name = same.name) NULLS LAST, " + order
	}
	return fmt.Sprintf("(SELECT name FROM %s AS same WHERE kind = '%s' AND key = %s ORDER BY %s)", n.names(kind), kind, key, order)
}

// fromRuled returns a query for some columns of the spellings of a kind that a rule matches.
func (n *Naming) fromRuled(columns, kind string) string {
	return fmt.Sprintf("SELECT %s FROM %s AS ruled WHERE kind = '%s'", columns, n.ruled(kind), kind)
}

// target returns an expression for how the name that a ruled spelling counts as is printed.
func (n *Naming) target(kind string) string {
	if kind == pageKind {
		return "ruled.counts_as"
	}
	return "coalesce(" + n.spelling(kind, "ruled.key") + ", ruled.counts_as)"
}

// Changed returns a query for the spellings of a kind that may not count as themselves, or "" if there can be none.
func (n *Naming) Changed(kind string) string {
	respelled := fmt.Sprintf(`SELECT name
FROM %[1]s AS own
WHERE kind = '%[2]s' AND key IN (SELECT key FROM %[1]s WHERE kind = '%[2]s' GROUP BY key HAVING count(*) > 1)
  AND name <> %[3]s`, n.names(kind), kind, n.spelling(kind, "own.key"))
	switch {
	case kind == pageKind && !n.HasRules(kind):
		return ""
	case kind == pageKind:
		return n.fromRuled("name", kind)
	case n.HasRules(kind):
		return respelled + "\nUNION ALL\n" + n.fromRuled("name", kind)
	}
	return respelled
}

// CountsAs returns an expression for the name that one of those spellings counts as, unless it is excluded.
func (n *Naming) CountsAs(kind, spelling string) string {
	respelled := fmt.Sprintf("(SELECT %s\n  FROM %s AS own WHERE kind = '%s' AND name = %s)", n.spelling(kind, "own.key"), n.names(kind), kind, spelling)
	aliased := "(" + n.fromRuled(n.target(kind), kind) + " AND name = " + spelling + ")"
	switch {
	case kind == pageKind:
		return aliased
	case n.HasRules(kind):
		return "coalesce(" + aliased + ",\n  " + respelled + ")"
	}
	return respelled
}

// Excluded returns a query for the spellings of a kind that are left out, or "" if no rule does that.
func (n *Naming) Excluded(kind string) string {
	for _, r := range n.rules[kind] {
		if r.final == "" {
			return n.fromRuled("name", kind) + " AND key IS NULL"
		}
	}
	return ""
}

// Chosen returns a query for every spelling that counts as one of the names whose keys are in a JSON array.
func (n *Naming) Chosen(kind, array string) string {
	wanted := " AND key IN (SELECT value FROM json_each(" + array + "))"
	sql := fmt.Sprintf("SELECT name\nFROM %s\nWHERE kind = '%s'", n.names(kind), kind) + wanted
	if !n.HasRules(kind) {
		return sql
	}
	return sql + " AND name NOT IN (" + n.fromRuled("name", kind) + ")\nUNION ALL\n" + n.fromRuled("name", kind) + wanted
}

// Listed returns a query for each name of a kind that a ranking holds, and its key. changed is the relation of Changed.
func (n *Naming) Listed(kind, changed string) string {
	own := fmt.Sprintf("FROM %s\nWHERE kind = '%s'", n.names(kind), kind)
	if kind == "flavor" {
		own += " AND name IN (SELECT name FROM main.flavors)"
	}
	sql := "SELECT name AS " + kind + ", key\n" + own
	if changed != "" {
		sql += " AND name NOT IN " + changed
	}
	if !n.HasRules(kind) {
		return sql
	}
	return sql + "\nUNION\n" + n.fromRuled("CAST("+n.target(kind)+" AS TEXT), key", kind) + " AND key IS NOT NULL AND name IN (SELECT name " + own + ")"
}

// MovedViews returns a query for each page_code whose views the rules change, and by how many. They must have a rule.
func (n *Naming) MovedViews() string {
	moved := n.fromRuled("name, counts_as, (SELECT views FROM ("+viewsByPage+") WHERE page_code = name) AS views", pageKind)
	return "WITH moved AS MATERIALIZED (" + moved + `)
SELECT CAST(page AS TEXT) AS page_code, sum(views) AS views
FROM (SELECT name AS page, -views AS views FROM moved UNION ALL SELECT counts_as, views FROM moved)
GROUP BY 1`
}

// Resolved is what a name that the user gave counts as.
type Resolved struct {
	// Name is as it is printed.
	Name string
	// Known is set if it was loaded or is the target of an alias.
	Known, Excluded bool
}

// Resolve returns what each of some names counts as.
func (n *Naming) Resolve(t *db.Tx, kind string, names []string) ([]Resolved, error) {
	resolved, keys := make([]Resolved, len(names)), make([]string, len(names))
	for i, name := range names {
		resolved[i].Name = name
		if r := n.rules.deciding(kind, keyOf(kind, name)); r != nil && r.final == "" {
			resolved[i].Excluded = true
		} else if r != nil {
			resolved[i].Name = r.final
		}
		keys[i] = keyOf(kind, resolved[i].Name)
		for _, r := range n.rules[kind] {
			if r.final != "" && keyOf(kind, r.final) == keys[i] {
				resolved[i] = Resolved{Name: r.final, Known: true}
			}
		}
	}
	loaded, err := db.All[string](t, "SELECT coalesce("+n.spelling(kind, "wanted.value")+", '') FROM json_each(?) AS wanted ORDER BY wanted.key", db.JSON(keys))
	for i, name := range loaded {
		if name != "" {
			resolved[i].Name, resolved[i].Known = name, true
		}
	}
	return resolved, err
}
