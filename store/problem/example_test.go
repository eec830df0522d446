package problem_test

import (
	"errors"
	"fmt"

	"github.com/tally/tally/store/problem"
)

// This shows an error as the tally command does.
func Example() {
	// A load returns such an error.
	err := problem.Fail(problem.ErrBadInput, problem.Problem{
		File:  "sales.csv",
		Line:  2,
		Cause: `date: "01/02/2026" could start with the day or the month`,
		Remedies: []problem.Remedy{
			problem.Choice("if the day comes first", "date-order", "dmy"),
			problem.Choice("if the month does", "date-order", "mdy"),
		},
	})

	fmt.Println("bad input:", errors.Is(err, problem.ErrBadInput))
	if failure, ok := errors.AsType[*problem.Error](err); ok {
		for _, p := range failure.Problems {
			fmt.Println(p)
			for _, hint := range p.Hints(problem.CommandLine) {
				fmt.Println("hint:", hint)
			}
		}
	}
	// Output:
	// bad input: true
	// sales.csv:2: date: "01/02/2026" could start with the day or the month
	// hint: if the day comes first, add --date-order dmy
	// hint: if the month does, add --date-order mdy
}
