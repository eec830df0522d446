package cli

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/tally/tally/store"
)

// choices holds the values of the flags that take one of a list. Their help ends with it.
var choices = map[string][]string{
	"input":  store.InputFormats(),
	"format": formatNames(),
	"by":     store.Groupings(),
	"period": slices.Concat(store.Periods(), store.PeriodForms()),
	"table":  store.Tables(),
}

var valueMarks = strings.NewReplacer("«", "`", "»", "`")

// bind declares a flag for each tagged field of the struct that options points to, and of the structs in it.
// The tag flag holds its name, and perhaps a short one after a comma. In the tag help, «marks» stand around the name of its value.
func bind(flags *pflag.FlagSet, options any) *pflag.FlagSet {
	bindFields(flags, reflect.ValueOf(options).Elem())
	return flags
}

// flagsOf returns the flags of some options, in the order of their fields.
func flagsOf(options any) *pflag.FlagSet {
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	flags.SortFlags = false
	return bind(flags, options)
}

func bindFields(flags *pflag.FlagSet, options reflect.Value) {
	for field, value := range options.Fields() {
		switch {
		case field.Tag.Get("flag") != "":
			bindField(flags, field.Tag, value)
		case value.Kind() == reflect.Struct && (field.Anonymous || field.IsExported()):
			bindFields(flags, value)
		}
	}
}

func bindField(flags *pflag.FlagSet, tag reflect.StructTag, field reflect.Value) {
	name, short, _ := strings.Cut(tag.Get("flag"), ",")
	help := valueMarks.Replace(tag.Get("help"))
	if list := choices[name]; list != nil {
		help += ": " + strings.Join(list, ", ")
	}
	switch target := field.Addr().Interface().(type) {
	case pflag.Value:
		flags.Var(target, name, help)
	case *string:
		flags.StringVarP(target, name, short, *target, help)
	case *[]string:
		flags.StringArrayVar(target, name, nil, help+"; repeatable")
	case *int:
		flags.Var((*decimal)(target), name, help)
	case *time.Duration:
		flags.DurationVar(target, name, *target, help)
	case *bool:
		flags.BoolVarP(target, name, short, false, help)
	case **bool:
		flags.VarPF(optional{target}, name, short, help).NoOptDefVal = "true"
	default:
		panic("no flag can fill a " + field.Type().String())
	}
}

func isSwitch(flag *pflag.Flag) bool { return flag.Value.Type() == "bool" }

// decimal is a count. pflag's own would read 010 as octal.
type decimal int

func (d *decimal) Set(text string) error {
	n, err := strconv.ParseUint(text, 10, 31)
	if err != nil {
		return errors.New("give a whole number, 0 or more")
	}
	*d = decimal(n)
	return nil
}

func (d *decimal) String() string { return strconv.Itoa(int(*d)) }
func (*decimal) Type() string     { return "int" }

// optional is a switch whose default depends on the file. Its field stays nil until it is given.
type optional struct{ field **bool }

func (o optional) Set(text string) error {
	on, err := strconv.ParseBool(text)
	*o.field = &on
	return err
}

func (o optional) String() string { return strconv.FormatBool(*o.field != nil && **o.field) }
func (optional) Type() string     { return "bool" }
func (optional) IsBoolFlag() bool { return true }

// age is a number of days, written as 2d or 1w.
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
