package api_test

import (
	"testing"

	"github.com/tally/tally/store/api"
)

func TestValueAsText(t *testing.T) {
	for _, c := range []struct {
		value api.Value
		want  string
	}{
		{api.Value{}, ""},
		{api.Value{Kind: api.Integer, Integer: -12}, "-12"},
		{api.Value{Kind: api.Text, Text: "Mint"}, "Mint"},
		{api.Value{Kind: api.Blob, Text: "\x00\xff"}, "00ff"},
		{api.Value{Kind: api.Real}, "0"},
		{api.Value{Kind: api.Real, Real: 1e-7}, "0.0000001"},
		{api.Value{Kind: api.Real, Real: -9.9e-8}, "-9.9e-08"},
		{api.Value{Kind: api.Real, Real: 9.9e20}, "990000000000000000000"},
		{api.Value{Kind: api.Real, Real: 1e21}, "1e+21"},
	} {
		if got := c.value.String(); got != c.want {
			t.Errorf("%#v is written %q, want %q", c.value, got, c.want)
		}
	}
}
