package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/tally/tally/cmd/tally/internal/config"
	"github.com/tally/tally/cmd/tally/internal/pattern"
)

// saveOptions are the flags by which a load becomes a source of tally.toml.
type saveOptions struct {
	name, config string

	// db and files are as the command line gave them.
	db    string
	files []string
	// project is nil if there is nothing to save. source is what is added to it.
	project *project
	source  config.Table
}

func (o *saveOptions) register(cmd *cobra.Command) {
	cmd.Flags().StringVar(&o.name, "save", "", "after a good load, add it to tally.toml as the source of this `name`")
	registerConfig(cmd, &o.config)
}

// resolve makes sure, before anything is loaded, that the load can be saved. It
// gives the load the source's name, and sets the database as readProject does.
func (o *saveOptions) resolve(a *app, cmd *cobra.Command, load *loadOptions, table string, files []string) (err error) {
	switch {
	case !cmd.Flags().Changed("save") && o.config != "":
		return usage("load reads tally.toml only for --save", "--db names the database")
	case !cmd.Flags().Changed("save"):
		return nil
	case strings.TrimSpace(o.name) == "":
		return usage("--save needs a name", "")
	case slices.ContainsFunc(files, isStream):
		return usage("--save needs files that can be read again, and not standard input or a pipe", "")
	case load.Source != "" && load.Source != o.name:
		return usage("--save names the source, so --source cannot name another", "")
	}
	o.db, o.files = a.db, files
	o.project, err = a.readProject(o.config)
	if err != nil {
		return err
	}
	if other := o.project.source(o.name); other != nil {
		return usage(fmt.Sprintf("%s already has a source named %q, on line %d", o.project.path, other.name, other.toml.Line),
			"choose another name, or edit that source")
	}
	if pattern.Plain(o.project.path).Matches(load.rejects) {
		return usage("--rejects names "+o.project.path+", which --save writes", "name another file")
	}
	load.Source = o.name
	o.source = o.sourceFor(cmd.Flags(), table)
	return o.checkSource()
}

// sourceFor returns the [[source]] that repeats a load.
func (o *saveOptions) sourceFor(flags *pflag.FlagSet, table string) config.Table {
	keys := []config.Key{
		{Name: "name", Values: []string{o.name}},
		{Name: "table", Values: []string{table}},
		{Name: "files", Values: o.fromProject(o.files), IsList: len(o.files) > 1},
	}
	known := sourceKeys(&source{})
	flags.Visit(func(flag *pflag.Flag) {
		// --replace is for the one load that corrects another.
		if known.Lookup(flag.Name) != nil && flag.Name != "replace" {
			keys = append(keys, o.keyOf(flag))
		}
	})
	return config.Table{Kind: "source", Keys: keys}
}

// checkSource fails if tally.toml would be refused with the source in it.
func (o *saveOptions) checkSource() error {
	for _, key := range o.source.Keys {
		if !utf8.ValidString(strings.Join(key.Values, "")) {
			return usage("tally.toml cannot hold "+key.Name+", which is not UTF-8", "")
		}
	}
	trial := project{path: o.project.path, folder: o.project.folder, text: config.Append(o.project.text, o.source)}
	if fault, ok := errors.AsType[*config.Error](trial.parse()); ok {
		return usage(fault.Cause, fault.Hint)
	}
	return nil
}

func isStream(path string) bool {
	info, err := os.Stat(path)
	return path == "-" || path == "/dev/stdin" || err == nil && !info.Mode().IsRegular() && !info.IsDir()
}

func (o *saveOptions) keyOf(flag *pflag.Flag) config.Key {
	key := config.Key{Name: flag.Name, Values: []string{flag.Value.String()}, IsSwitch: flag.Value.Type() == "bool"}
	if list, ok := flag.Value.(pflag.SliceValue); ok {
		key.Values = list.GetSlice()
		key.IsList = len(key.Values) > 1
	}
	if flag.Name == "rejects" && key.Values[0] != "" {
		key.Values = o.fromProject(key.Values)
	}
	return key
}

// fromProject returns paths as they are from the project's folder. An absolute one outside that folder stays absolute.
func (o *saveOptions) fromProject(paths []string) (moved []string) {
	for _, path := range paths {
		relative := fromFolder(o.project.folder, path)
		if filepath.IsAbs(path) && !filepath.IsLocal(relative) {
			relative = filepath.Clean(path)
		}
		moved = append(moved, filepath.ToSlash(relative))
	}
	return moved
}

// run adds the source, if there is one, to tally.toml. It reads the file again, which may have been edited during a long load.
func (o *saveOptions) run(ctx context.Context, a *app) error {
	if o.project == nil {
		return nil
	}
	p, err := a.readProject(o.project.path)
	if err != nil {
		return err
	}
	if p.source(o.name) != nil {
		return usage(fmt.Sprintf("the files are loaded, but %s has meanwhile got a source named %q", p.path, o.name), "")
	}
	if err := a.writeTo(ctx, p.path, textContent(string(config.Append(p.text, o.source)))); err != nil {
		return err
	}
	if err := a.say(fmt.Sprintf("saved in %s as the source %q, which `%s` keeps loading", p.path, o.name, o.updateCommand())); err != nil {
		return err
	}
	hasPattern := slices.ContainsFunc(o.files, func(file string) bool { return !patternOf("", file).IsPlain() })
	if len(o.files) == 1 || hasPattern {
		return nil
	}
	// The shell may have made these of a pattern that lacked its quotes.
	return a.say(fmt.Sprintf(`it names just these %d files; to take in later ones, give files a pattern there, such as "tills/*.csv"`, len(o.files)))
}

// updateCommand returns the command that loads the saved source into the same database.
func (o *saveOptions) updateCommand() string {
	command := "tally update"
	if o.config != "" {
		command += " --config " + shellWord(o.config)
	}
	if o.db != "" {
		command += " --db " + shellWord(o.db)
	}
	return command
}

// shellWord quotes a path if a shell would not take it as it is.
func shellWord(path string) string {
	if !strings.ContainsAny(path, " \t\"'`$&|;<>()*?[]{}#!") {
		return path
	}
	return "'" + strings.ReplaceAll(path, "'", `'\''`) + "'"
}
