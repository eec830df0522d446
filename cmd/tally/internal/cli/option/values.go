package option

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
)

// The types of this file are values of flags, and their methods are those of pflag.Value.

// count is a whole number, 0 or more, that fits an int on any system. pflag's own would read 010 as octal.
type count int

func (c *count) Set(text string) error {
	n, err := strconv.ParseUint(text, 10, 64)
	if err != nil || n > math.MaxInt32 {
		return errors.New("give a whole number, 0 or more")
	}
	*c = count(n)
	return nil
}

func (c *count) String() string { return strconv.Itoa(int(*c)) }
func (*count) Type() string     { return "int" }

// optionalSwitch is a switch whose default depends on the file. Its field stays nil until it is given.
type optionalSwitch struct{ field **bool }

func (o optionalSwitch) Set(text string) error {
	isOn, err := strconv.ParseBool(text)
	*o.field = &isOn
	return err
}

func (o optionalSwitch) String() string {
	isOn := *o.field
	return strconv.FormatBool(isOn != nil && *isOn)
}

func (optionalSwitch) Type() string     { return "bool" }
func (optionalSwitch) IsBoolFlag() bool { return true }

// mostAgeUnits keeps an age, even in weeks, within the years that a date can have.
const mostAgeUnits = 16_383

var daysInUnit = map[string]int{"d": 1, "w": 7}

// Age is a number of days, written as 2d or 1w. Its zero value is one that was not given.
type Age struct {
	Days  int
	IsSet bool
}

// Set reads an age.
func (a *Age) Set(text string) error {
	for unit, days := range daysInUnit {
		digits, hasUnit := strings.CutSuffix(text, unit)
		n, err := strconv.ParseUint(digits, 10, 64)
		if hasUnit && err == nil && n <= mostAgeUnits {
			*a = Age{Days: int(n) * days, IsSet: true}
			return nil
		}
	}
	return errors.New("give a number of days or weeks, such as 2d or 1w")
}

// String returns the age in days, or "" if it is not set.
func (a *Age) String() string {
	if !a.IsSet {
		return ""
	}
	return fmt.Sprintf("%dd", a.Days)
}

// Type names the value in a command's help.
func (*Age) Type() string { return "age" }
