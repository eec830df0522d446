package cli

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// age is a number of days, as a flag.
type age struct {
	days  int
	isSet bool
}

func (a *age) Set(text string) error {
	for unit, days := range map[string]int{"d": 1, "w": 7} {
		count, hasUnit := strings.CutSuffix(text, unit)
		// 14 bits keep the age within what dates can express.
		n, err := strconv.ParseUint(count, 10, 14)
		if hasUnit && err == nil {
			*a = age{days: int(n) * days, isSet: true}
			return nil
		}
	}
	return errors.New("give a number of days or weeks, such as 2d or 1w")
}

func (a *age) String() string {
	if !a.isSet {
		return ""
	}
	return fmt.Sprintf("%dd", a.days)
}

func (*age) Type() string { return "age" }
