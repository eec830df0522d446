package logs

import (
	"github.com/tally/tally/store/internal/checked"
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/keep/names"
	"github.com/tally/tally/store/internal/tables"
)

// spellers holds a Speller for each kind of name that it has met.
type spellers map[string]*names.Speller

// respell spells each name in a batch as it was first loaded, and registers those that are new.
func (s spellers) respell(t *db.Tx, fields []tables.Field, b *checked.Batch) error {
	for i, f := range fields {
		if f.Type != tables.Name {
			continue
		}
		if s[f.Kind] == nil {
			s[f.Kind] = &names.Speller{Kind: f.Kind}
		}
		column := &b.Columns[i]
		// A word that no row has must not be registered.
		dropUnusedWords(column)
		newNames, err := s[f.Kind].Respell(t, column.Dictionary)
		if err != nil {
			return err
		}
		const areByHand = false
		if err := names.Register(t, f.Kind, newNames, areByHand); err != nil {
			return err
		}
	}
	return nil
}

// dropUnusedWords gives a column a dictionary of just the words that its rows have, in the order of their first use.
func dropUnusedWords(c *checked.Column) {
	var used []string
	// places holds each word's place in used, counted from 1. It is 0 until a row has the word.
	places := make([]int64, len(c.Dictionary))
	for row, index := range c.Values {
		if places[index] == 0 {
			used = append(used, c.Dictionary[index])
			places[index] = int64(len(used))
		}
		c.Values[row] = places[index] - 1
	}
	c.Dictionary = used
}
