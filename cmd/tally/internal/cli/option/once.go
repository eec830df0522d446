package option

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/spf13/pflag"

	"github.com/tally/tally/store"
)

// onceValue is the value of a selecting flag that takes just one. It notes each that it is given, since pflag would
// keep the last and drop the others in silence.
type onceValue struct {
	pflag.Value
	given []string
}

func (v *onceValue) Set(text string) error {
	if !slices.Contains(v.given, text) {
		v.given = append(v.given, text)
	}
	return v.Value.Set(text)
}

// watchForRepeats gives a onceValue to each flag of store.Selection that takes one value.
func watchForRepeats(flags *pflag.FlagSet) {
	for field := range reflect.TypeFor[store.Selection]().Fields() {
		flag := flags.Lookup(field.Tag.Get("flag"))
		takesOne := field.Type.Kind() == reflect.String || field.Type.Kind() == reflect.Int
		if flag != nil && takesOne {
			flag.Value = &onceValue{Value: flag.Value}
		}
	}
}

// refuseRepeats fails if a flag that takes one value was given two.
func refuseRepeats(flags *pflag.FlagSet, name string) error {
	value, takesOne := flags.Lookup(name).Value.(*onceValue)
	if !takesOne || len(value.given) < 2 {
		return nil
	}
	cause := fmt.Sprintf("takes one value, and was given %q and %q", value.given[0], value.given[1])
	if name == "by" && flags.Lookup("pivot") != nil {
		return Bad(name, cause, "", store.Remedy{
			Flags: []store.Flag{{Name: "by", Value: value.given[0]}, {Name: "pivot"}},
			After: "makes a grid, with a row for each name that the report ranks",
		})
	}
	return Bad(name, cause, "give only one")
}
