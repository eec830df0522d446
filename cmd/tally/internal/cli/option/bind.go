// Package option holds the flags that several commands share. Most of them are also the keys of tally.toml, which
// is why they stand apart from the commands. It takes a struct with tagged fields, and gives a set of flags that
// fill it.
//
// Start with Bind. load.go and report.go have the groups of flags, and errors.go the errors for a wrong one.
package option

import (
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/tally/tally/cmd/tally/internal/show"
	"github.com/tally/tally/store"
)

// Choices holds the values of the flags that take one of a list. Their help ends with it.
var Choices = map[string][]string{
	"input":  store.InputFormats(),
	"format": show.FormatNames(),
	"by":     store.Groupings(),
	"rollup": store.Rollups(),
	"period": slices.Concat(store.Periods(), store.PeriodForms()),
	"table":  store.Tables(),
}

// toBackquotes turns the « and » of a tag, which cannot hold a backquote, into what pflag looks for.
var toBackquotes = strings.NewReplacer("«", "`", "»", "`")

// Bind declares a flag for each tagged field of the struct that options points to, and of the structs that it embeds
// or exports. A string or a duration has its present value as its default.
//
// The tag flag holds the flag's name, and perhaps a short one after a comma. In the tag help, « and » stand around
// the name of its value.
func Bind(flags *pflag.FlagSet, options any) {
	bindFields(flags, reflect.ValueOf(options).Elem())
}

// FlagsOf returns a new set of flags that are bound to some options, in the order of their fields.
func FlagsOf(options ...any) *pflag.FlagSet {
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	flags.SortFlags = false
	for _, group := range options {
		Bind(flags, group)
	}
	return flags
}

// IsSwitch reports whether a flag is on or off, and needs no value.
func IsSwitch(flag *pflag.Flag) bool { return flag.Value.Type() == "bool" }

func bindFields(flags *pflag.FlagSet, options reflect.Value) {
	for field, value := range options.Fields() {
		isReachable := field.Anonymous || field.IsExported()
		switch {
		case field.Tag.Get("flag") != "":
			bindField(flags, field.Tag, value)
		case value.Kind() == reflect.Struct && isReachable:
			bindFields(flags, value)
		}
	}
	if options.Type() == reflect.TypeFor[store.Selection]() {
		watchForRepeats(flags)
	}
}

func bindField(flags *pflag.FlagSet, tag reflect.StructTag, field reflect.Value) {
	name, short, _ := strings.Cut(tag.Get("flag"), ",")
	help := toBackquotes.Replace(tag.Get("help"))
	if choices := Choices[name]; choices != nil {
		help += ": " + strings.Join(choices, ", ")
	}
	switch target := field.Addr().Interface().(type) {
	case pflag.Value:
		flags.Var(target, name, help)
	case *string:
		flags.StringVarP(target, name, short, *target, help)
	case *[]string:
		flags.StringArrayVar(target, name, nil, help+"; repeatable")
	case *int:
		flags.Var((*count)(target), name, help)
	case *time.Duration:
		flags.DurationVar(target, name, *target, help)
	case *bool:
		flags.BoolVarP(target, name, short, false, help)
	case **bool:
		flag := flags.VarPF(optionalSwitch{target}, name, short, help)
		flag.NoOptDefVal = "true"
	default:
		panic("no flag can fill a " + field.Type().String())
	}
}
