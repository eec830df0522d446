package store_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// ownerOf returns the package that may name a private table in SQL.
func ownerOf(table string) string {
	switch strings.TrimPrefix(table, "tally_") {
	case "names", "category_rules", "category_matches":
		return "names"
	case "entries", "bigrams":
		return "catalogue"
	case "versions", "originals", "undo", "stated_categories",
		"claims", "fingerprints", "files", "outputs", "time_zone":
		return "ledger"
	case "forgotten", "masks":
		return "forgotten"
	case "bookmark":
		return "upkeep"
	case "cache", "edits", "blocks", "orders", "omitted_flavors", "bests",
		"sales_totals", "diary_totals", "visits_totals":
		return "totals"
	}
	return ""
}

// literal is a string in the program's source.
type literal struct{ pkg, at, text string }

// literals returns the strings under a folder, apart from those of tests and of commands' examples.
func literals(t *testing.T, root string) (all []literal) {
	files := token.NewFileSet()
	must(t, filepath.WalkDir(root, func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".go" || strings.HasSuffix(path, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(files, path, nil, 0)
		if err != nil {
			return err
		}
		ast.Inspect(file, func(node ast.Node) bool {
			switch node := node.(type) {
			case *ast.KeyValueExpr:
				key, ok := node.Key.(*ast.Ident)
				return !ok || key.Name != "Example"
			case *ast.BasicLit:
				if text, err := strconv.Unquote(node.Value); err == nil {
					all = append(all, literal{pkg: file.Name.Name, at: files.Position(node.Pos()).String(), text: text})
				}
			}
			return true
		})
		return nil
	}))
	return all
}

func TestOnlyItsOwnerNamesAPrivateTable(t *testing.T) {
	t.Parallel()
	f := inMemory(t)
	f.load("flavors", "", "flavor\nMint\n")
	source := slices.Concat(literals(t, "."), literals(t, "../cmd/tally"))
	for _, table := range f.query("SELECT name FROM sqlite_schema WHERE type = 'table' AND name GLOB 'tally_*'") {
		owner := ownerOf(table)
		namesTable := regexp.MustCompile(`\b` + table + `\b`)
		isUsed := false
		for _, l := range source {
			// By tally_cache, db knows a file that was restored from a dump.
			isForFormat := l.pkg == "db" && table == "tally_cache"
			if !namesTable.MatchString(l.text) || isForFormat {
				continue
			}
			if l.pkg == owner {
				isUsed = true
			} else {
				t.Errorf("%s names %s, which belongs to %q", l.at, table, owner)
			}
		}
		if !isUsed {
			t.Errorf("%s is not named by its owner, %q", table, owner)
		}
	}
}

func TestStoreAndCommandsHoldNoSQL(t *testing.T) {
	t.Parallel()
	sql := regexp.MustCompile(`\b(SELECT|FROM|WHERE|JOIN|INSERT|UPDATE|DELETE|CREATE|DROP|PRAGMA)\s`)
	found := map[string][]string{}
	for _, l := range slices.Concat(literals(t, "."), literals(t, "../cmd/tally")) {
		if sql.MatchString(l.text) {
			found[l.pkg] = append(found[l.pkg], l.at)
		}
	}
	if found["ledger"] == nil {
		t.Fatal("the pattern misses the SQL in ledger")
	}
	for _, pkg := range list("store", "api", "cli", "project", "option", "show", "load") {
		equal(t, "SQL in "+pkg, found[pkg], nil)
	}
}

func TestDBNamesNoTableOfTheLedger(t *testing.T) {
	t.Parallel()
	ledgerTable := regexp.MustCompile(`\b(FROM|UPDATE|INTO|JOIN) (loads|load_\w+)\b`)
	found := map[string][]string{}
	for _, l := range literals(t, ".") {
		if ledgerTable.MatchString(l.text) {
			found[l.pkg] = append(found[l.pkg], l.at)
		}
	}
	if found["ledger"] == nil {
		t.Fatal("the pattern misses the SQL in ledger")
	}
	equal(t, "tables of the ledger in db", found["db"], nil)
}
