package watch_test

import (
	"strings"
	"testing"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/read/readtest"
	"github.com/tally/tally/store/internal/tables"
)

func TestSizesThatShowAUnit(t *testing.T) {
	const (
		plain      = "runner,type,distance|"
		metres     = "runner,type,distance (m)|"
		kilometres = "runner,type,distance (km)|"
		notMetres  = "plainly not metres"
	)
	readtest.Check(t, tables.Diary, "distance", []readtest.Case{
		{Name: "under 200", Text: plain + "a,Row,199.9", Says: notMetres},
		{Name: "200", Text: plain + "a,Row,200.1", Want: "200"},
		{Name: "half are short", Text: plain + "a,Row,5.1|a,Row,500", Want: "5 500"},
		{Name: "most are", Text: plain + "a,Row,5.1|a,Row,6|a,Row,500", Says: notMetres},
		{Name: "most runs are", Text: plain + "a,Run,5.1|a,Row,600|a,Row,500", Says: notMetres},
		{Name: "whole kilometres", Text: plain + "a,Run,49.00", Says: notMetres},
		{Name: "three whole ones", Text: plain + "a,Run,5|a,Run,10|a,Run,49", Says: notMetres},
		{Name: "two, and a sprint", Text: plain + "a,Run,5|a,Run,10|a,Run,50", Want: "5 10 50"},
		{Name: "lengths of a pool", Text: plain + "a,Swim,25|a,Swim,25|a,Swim,25", Want: "25 25 25"},
		{Name: "a sprint", Text: plain + "a,Run,50.0", Want: "50"},
		{Name: "under ten metres", Text: metres + "a,Swim,9.9", Want: "10", Says: "under ten metres"},
		{Name: "ten", Text: metres + "a,Swim,10.1", Want: "10"},
		{Name: "half are far", Text: kilometres + "a,Row,5|a,Row,2000", Want: "5000 2000000"},
		{Name: "most are far", Text: kilometres + "a,Row,5|a,Row,2000|a,Row,2000", Says: "--unit Row=m"},
	})
}

func TestHowManyOfStravasDistancesMustAgree(t *testing.T) {
	const oneMismatch, agreement = "type,distance,distance|Run,7,900", "|Run,5.00,5001"
	flags := api.LoadOptions{Set: []string{"runner=a"}}
	readtest.Check(t, tables.Diary, "distance", []readtest.Case{
		{Name: "four", Text: oneMismatch + strings.Repeat(agreement, 4), Flags: flags, Says: "could be column"},
		{
			Name: "five", Text: oneMismatch + strings.Repeat(agreement, 5), Flags: flags,
			Want: "900 5001 5001 5001 5001 5001",
		},
	})
}
