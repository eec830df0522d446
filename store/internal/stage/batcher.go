package stage

import (
	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/dataset"
	"github.com/tally/tally/store/internal/staged"
)

// Unknown is the amount of a row whose distance is not known.
const Unknown = -1 << 31

// parsed is a row on its way into a batch.
type parsed struct {
	line   int
	texts  [2]*word
	amount int32
	cell.Moment
	ref []byte
}

// batcher hands parsed rows to a staged.Writer.
type batcher struct {
	lexicons []lexicon
	writer   *staged.Writer
	values   []staged.Value
}

func newBatcher(s *Spool, target *dataset.Table, address func(string) string) *batcher {
	b := &batcher{writer: staged.NewWriter(&s.rows, target.Fields), values: make([]staged.Value, 6)}
	for i := range target.Texts {
		b.lexicons = append(b.lexicons, lexicon{field: &target.Texts[i], address: address})
	}
	return b
}

func (b *batcher) add(p *parsed) error {
	for i, w := range p.texts[:len(b.lexicons)] {
		b.values[i] = staged.Value{}
		if w.Text != "" {
			b.values[i].Word = &w.Word
		}
	}
	orNull := func(n, null int32) staged.Value {
		if n == null {
			return staged.Value{N: staged.Null}
		}
		return staged.Value{N: int64(n)}
	}
	b.values[2], b.values[3], b.values[4] = orNull(p.amount, Unknown), orNull(int32(p.Day), 0), orNull(p.Second, 0)
	b.values[5].Text = p.ref
	return b.writer.Add(p.line, b.values)
}
