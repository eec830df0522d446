package cli

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/spf13/pflag"

	"github.com/tally/tally/cmd/tally/internal/project/config"
	"github.com/tally/tally/cmd/tally/internal/project/pattern"
	"github.com/tally/tally/store"
)

// saveOptions are the flags by which a load becomes a source of tally.toml.
type saveOptions struct {
	Name string `flag:"save" help:"after a good load, add it to tally.toml as the source of this «name»"`
	projectOptions

	// source is what is added. It has no keys if there is nothing to save.
	source config.Table
	// update is the command that goes on loading the source.
	update string
}

// resolve makes sure, before anything is loaded, that the load can be saved. It
// gives the load the source's name, and sets the database as readProject does.
func (o *saveOptions) resolve(a *app, flags *pflag.FlagSet, load *loadOptions, table string, files []string) error {
	switch {
	case !flags.Changed("save") && o.Config != "":
		return usage("load reads tally.toml only for --save", "--db names the database")
	case !flags.Changed("save"):
		return nil
	case strings.TrimSpace(o.Name) == "":
		return badFlag("save", "needs a name", "")
	case slices.ContainsFunc(files, isStream):
		return badFlag("save", "needs files that can be read again, and not standard input or a pipe", "")
	case load.Source != "" && load.Source != o.Name:
		return badFlag("source", "cannot name another source than the one that is saved", "")
	}
	given := []store.Flag{{Name: "config", Value: o.Config}, {Name: "db", Value: a.DB}}
	given = slices.DeleteFunc(given, func(f store.Flag) bool { return f.Value == "" })
	o.update = strings.TrimSpace("tally update " + store.CommandLine(given))
	p, err := o.readProject(a)
	if err != nil {
		return err
	}
	if pattern.Plain(p.path).Matches(load.RejectsFile) {
		return badFlag("rejects", "names "+p.path+", in which the source is saved", "name another file")
	}
	load.Source = o.Name
	o.source = config.Table{Kind: "source", Keys: keysOfLoad(p, flags, o.Name, table, files)}
	_, err = o.added(p)
	return err
}

// keysOfLoad returns the keys of the source that repeats a load.
func keysOfLoad(p *project, flags *pflag.FlagSet, name, table string, files []string) []config.Key {
	keys := []config.Key{
		{Name: "name", Values: []string{name}},
		{Name: "table", Values: []string{table}},
		{Name: "files", Values: p.relative(files...)},
	}
	known := flagsOf(&loadOptions{})
	flags.Visit(func(flag *pflag.Flag) {
		// --replace is for the one load that corrects another.
		if known.Lookup(flag.Name) == nil || notKeys[flag.Name] != "" || flag.Name == "replace" {
			return
		}
		key := config.Key{Name: flag.Name, Values: []string{flag.Value.String()}, IsSwitch: isSwitch(flag)}
		if list, ok := flag.Value.(pflag.SliceValue); ok {
			key.Values = list.GetSlice()
		}
		if flag.Name == "rejects" && key.Values[0] != "" {
			key.Values = p.relative(key.Values...)
		}
		keys = append(keys, key)
	})
	return keys
}

// added returns the project's text with the source in it. It fails if that text would be refused.
func (o *saveOptions) added(p *project) ([]byte, error) {
	if other := p.source(o.Name); other != nil {
		return nil, usage(fmt.Sprintf("%s already has a source named %q, on line %d", p.path, other.Name, other.toml.Line),
			"choose another name, or edit that source")
	}
	for _, key := range o.source.Keys {
		if !utf8.ValidString(strings.Join(key.Values, "")) {
			return nil, usage("tally.toml cannot hold "+key.Name+", which is not UTF-8", "")
		}
	}
	_, err := newSource(o.source, p.folder)
	return config.Append(p.text, o.source), err
}

func isStream(path string) bool {
	info, err := os.Stat(path)
	return path == "-" || path == "/dev/stdin" || err == nil && !info.Mode().IsRegular() && !info.IsDir()
}

// save adds the source, if there is one, to tally.toml. It reads the file again, which may have been edited during a long load.
func (o *saveOptions) save(ctx context.Context, a *app, files []string) error {
	if o.source.Keys == nil {
		return nil
	}
	p, err := o.readProject(a)
	if err != nil {
		return err
	}
	text, err := o.added(p)
	if err != nil {
		return err
	}
	if err := a.writeTo(ctx, p.path, textContent(string(text))); err != nil {
		return err
	}
	// The shell may have made these of a pattern that lacked its quotes.
	if len(files) > 1 && !slices.ContainsFunc(files, func(file string) bool { return !patternOf("", file).IsPlain() }) {
		hint := `to take in later ones, give files a pattern there, such as "tills/*.csv"`
		a.warn(store.Problem{File: p.path, Cause: fmt.Sprintf("the source names just these %d files", len(files)), Hint: hint})
	}
	return a.say(fmt.Sprintf("saved in %s as the source %q, which `%s` keeps loading", p.path, o.Name, o.update))
}
