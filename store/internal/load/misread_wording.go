package load

import (
	"fmt"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/evidence"
	"github.com/tally/tally/store/problem"
)

// This file words what a file has proved of an earlier one, for a shop's owner.

// mostMisreadNamed is how many earlier files one stop names. More would fill the screen.
const mostMisreadNamed = 10

// misreadError returns the error for a file that shows some earlier ones to be misread.
func misreadError(s *session, f *file, misread []*misreading) error {
	var problems []problem.Problem
	for _, m := range misread[:min(len(misread), mostMisreadNamed)] {
		problems = append(problems, m.stop(s, f))
	}
	if more := len(misread) - len(problems); more > 0 {
		cause := "shows the same of " + problem.Plural(more, "more file")
		problems = append(problems, problem.Problem{Cause: cause})
	}
	return f.refusal(problems...)
}

// stop names the earlier file, and the ways to mend it.
func (m *misreading) stop(s *session, f *file) problem.Problem {
	flags := m.flags(f)
	p := problem.Problem{Cause: m.cause(s, f)}
	earlier := m.latest()
	loadAgain := "first load " + earlier.Path + " again as before, but with"
	switch {
	case m.isGone():
		p.Hint = "that file is gone or has changed; if you have a copy, load it with " + problem.CommandLine(flags)
	case !f.inUpdate:
		p.Remedies = []problem.Remedy{{Before: loadAgain, Flags: flags}}
	case earlier.Source != "":
		before := fmt.Sprintf("to have that file read again, give the source %q", earlier.Source)
		p.Remedies = []problem.Remedy{{Before: before, Flags: flags, Source: earlier.Source}}
	default:
		p.Hint = loadAgain + " " + problem.CommandLine(flags)
	}

	answer := api.Refresh
	if !f.canBeRefreshed() {
		answer = api.Append
	}
	if m.isAnsweredBy(answer) {
		p.Remedies = append(p.Remedies, problem.Remedy{
			Before: "or else", Flags: []problem.Flag{{Name: answer.Flag()}}, After: m.effectOfAnswer(),
		})
	}
	p.Remedies = append(p.Remedies, problem.Remedy{
		Before: "if that file is another till's and was read rightly, load only this till's with", Flags: flags,
	})
	return p
}

func (m *misreading) cause(s *session, f *file) string {
	earlier := nameOf(s, f, m.latest())
	if m.isOfRefunds {
		const format = "shows that a refund has a row of its own, but %s was read without %s marked as refunded"
		return fmt.Sprintf(format, earlier, problem.Plural(m.rows, "sale"))
	}
	const format = "shows that %q is %s, but %s was read as if it were %s"
	return fmt.Sprintf(format, f.PriceHeader, inWords(f.version.PriceMeans), earlier, inWords(m.latest().PriceMeans))
}

func inWords(means evidence.Meaning) string {
	if means == evidence.PerItem {
		return "the price of one item"
	}
	return "the money of the whole row"
}

// flags returns those with which the earlier file would be read as f has proved that it should be.
func (m *misreading) flags(f *file) (flags []problem.Flag) {
	if m.isOfRefunds {
		for _, condition := range f.RefundConditions {
			flags = append(flags, problem.Flag{Name: "refunds", Value: condition})
		}
		return flags
	}
	field := "revenue"
	if f.version.PriceMeans == evidence.PerItem {
		field = "price"
	}
	return []problem.Flag{{Name: "map", Value: field + "=" + f.PriceHeader}}
}

func (m *misreading) effectOfAnswer() string {
	if m.isOfRefunds {
		return "would load this file all the same, so that a refund may be subtracted twice"
	}
	return "would load this file, and correct the revenue of " + problem.Plural(m.rows, "row") + " of that one"
}

// warning says what a load that goes on does about the earlier file.
func (m *misreading) warning(s *session, f *file) problem.Problem {
	if m.isOfRefunds {
		return problem.Problem{
			Cause: m.cause(s, f),
			Hint:  "if a refund's row is stored and its sale is not, insert that sale into the table sales",
		}
	}
	const format = "corrected the revenue of %s of %s, whose prices were each taken for %s"
	rows := problem.Plural(m.rows, "row")
	return problem.Problem{Cause: fmt.Sprintf(format, rows, nameOf(s, f, m.latest()), inWords(m.latest().PriceMeans))}
}
