package sqltext

import (
	"slices"
	"strings"
)

// Fill replaces each parameter with what literal returns for its name.
func Fill(sql string, literal func(name string) string) string {
	var filled strings.Builder
	for token := range tokens(sql) {
		if name, ok := parameterName(token); ok {
			token = literal(name)
		}
		filled.WriteString(token)
	}
	return filled.String()
}

// Rename replaces a name wherever a statement has it, in any case and any quotes.
func Rename(sql, name, with string) string {
	name = strings.ToLower(name)
	// Going backwards leaves the offsets of the other words as they are.
	for _, w := range slices.Backward(wordsOf(sql)) {
		if w.text == name {
			sql = sql[:w.start] + Name(with) + sql[w.end:]
		}
	}
	return sql
}

// With puts CTEs before a statement's own.
func With(sql string, ctes []string) string {
	w := firstWords(sql, longestOpening)
	verb := w.verb()
	if len(ctes) == 0 || verb >= len(w) {
		return sql
	}
	list := strings.Join(ctes, ",\n")
	if w.at(verb) != "with" {
		start := w[verb].start
		return sql[:start] + "WITH " + list + "\n" + sql[start:]
	}
	afterKeywords := w[verb].end
	if w.at(verb+1) == "recursive" {
		afterKeywords = w[verb+1].end
	}
	return sql[:afterKeywords] + " " + list + ",\n" + strings.TrimLeft(sql[afterKeywords:], " ")
}

// Expand replaces each call of a function with what body returns for its arguments, which it expands first.
func Expand(sql, function string, body func(args []string) string) string {
	var edits []edit
	w := wordsOf(sql)
	for i := 0; i < len(w); i++ {
		if !w.startsCall(i, function) {
			continue
		}
		end := w.closing(i + 2)
		args := w.arguments(sql, i+1, end)
		for n, arg := range args {
			args[n] = Expand(arg, function, body)
		}
		edits = append(edits, edit{start: w[i].start, end: w[end].end, text: body(args)})
		i = end
	}
	return applyEdits(sql, edits)
}

// edit puts a text in the place of a statement's bytes from start up to end.
type edit struct {
	start, end int
	text       string
}

func insertion(offset int, text string) edit { return edit{start: offset, end: offset, text: text} }

// applyEdits makes some edits, which are in order and do not overlap.
func applyEdits(sql string, edits []edit) string {
	var edited strings.Builder
	// copied is the offset up to which sql has been dealt with.
	copied := 0
	for _, e := range edits {
		edited.WriteString(sql[copied:e.start])
		edited.WriteString(e.text)
		copied = e.end
	}
	return edited.String() + sql[copied:]
}
