package upgrade

import (
	"fmt"
	"strings"

	"github.com/tally/tally/migrations"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/sqltext"
)

// scoopsConstraint is the one that sales.scoops has in a new database.
const scoopsConstraint = "CONSTRAINT scoops_is_a_number_of_up_to_three_decimals " +
	"CHECK (scoops = CAST(scoops AS INTEGER) OR (scoops = round(scoops * 1000) / 1000 AND abs(scoops) < 1e12))"

// salesColumn is a column of sales, as it was before it took fractions.
type salesColumn struct {
	Name string
	// Type is in upper case.
	Type        string
	IsGenerated bool `db:"is_generated"`
}

// allowFractions does for a sales table that the user has altered what the migration does for any other: it lets scoops
// hold a fraction, and rewrites no row. The table stops being STRICT, and each column gets a CHECK in place of that.
func allowFractions(t *db.Tx) error {
	sales, err := t.Find("sales")
	if err != nil || sales.Type != "table" || sales.SQL == migrations.Find("sales").SQL {
		return err
	}
	wasStrict, err := db.One[bool](t, "SELECT strict FROM pragma_table_list('sales') WHERE schema = 'main'")
	if err != nil {
		return err
	}
	columns, err := db.All[salesColumn](t, `
		SELECT name, upper(type) AS type, hidden > 0 AS is_generated FROM pragma_table_xinfo('sales') ORDER BY cid`)
	if err != nil {
		return err
	}
	var changes []sqltext.ColumnChange
	for _, c := range columns {
		changes = append(changes, c.change(wasStrict))
	}
	return t.Redefine(sales.Name, sqltext.WithoutStrict(sales.SQL, changes))
}

// change returns what the column needs so that it takes the same values as before, or fractions too.
func (c salesColumn) change(wasStrict bool) sqltext.ColumnChange {
	isScoops := strings.EqualFold(c.Name, "scoops")
	switch {
	case isScoops && c.Type == "INTEGER":
		return sqltext.ColumnChange{Type: "NUMERIC", Constraint: scoopsConstraint}
	case wasStrict && c.Type == "ANY":
		// Outside a STRICT table, ANY would turn '007' into 7. BLOB converts nothing.
		return sqltext.ColumnChange{Type: "BLOB"}
	case isScoops:
		return sqltext.ColumnChange{Constraint: scoopsConstraint}
	case !wasStrict, c.IsGenerated, strings.EqualFold(c.Name, "id"):
		return sqltext.ColumnChange{}
	}
	rule := sqltext.Name(c.Name + "_is_" + strings.ToLower(c.Type))
	return sqltext.ColumnChange{Constraint: fmt.Sprintf("CONSTRAINT %s CHECK (%s)", rule, c.hasItsType())}
}

// hasItsType returns the condition that the column's value is of its type.
func (c salesColumn) hasItsType() string {
	name := sqltext.Name(c.Name)
	if c.Type == "TEXT" {
		// A number has become text by then, and all text sorts before the empty blob. A CAST would copy it.
		return name + " < x''"
	}
	return fmt.Sprintf("%s = CAST(%[1]s AS %s)", name, c.Type)
}
