package cli

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"time"

	"github.com/spf13/pflag"

	"github.com/tally/tally/cmd/tally/internal/cli/option"
	"github.com/tally/tally/cmd/tally/internal/project"
	"github.com/tally/tally/store"
)

// usualWait outlasts most loads, so that two jobs of cron that meet both succeed.
const usualWait = time.Minute

// app is what every command is given: the world outside, the printer of its messages, and where the database is.
type app struct {
	DB     string        `flag:"db" help:"the database's «path» (default $TALLY_DB, else tally.db)"`
	Config string        `flag:"config" help:"the «path» of tally.toml; the database is tally.db beside it, unless --db or $TALLY_DB names another"`
	Wait   time.Duration `flag:"wait" help:"how long to wait for another load to finish"`

	env     Env
	printer *printer
	// hasStarted is set once cobra has accepted the command line.
	hasStarted bool
}

func newApp(env Env) *app { return &app{Wait: usualWait, env: env, printer: newPrinter(env)} }

func (a *app) databasePath() string {
	return cmp.Or(a.DB, a.env.Getenv("TALLY_DB"), project.At(a.Config).UsualDatabase())
}

// database returns the database that the command uses. Nothing is opened until one of its methods is called.
func (a *app) database() *store.Store {
	database := store.New(a.databasePath(), a.Wait)
	database.OnWarning(func(warning store.Problem) { a.printer.warn(warning) })
	return database
}

// readFile is os.ReadFile, but refuses the database, whose locks would be lost when the file is closed.
func (a *app) readFile(path string) ([]byte, error) {
	if a.database().Owns(path) {
		return nil, option.Usage(path+" is the database itself", "")
	}
	return os.ReadFile(path)
}

// checkPaths fails if --db or --config is empty, or if --config names no file and the command does not start one. A
// slip there would have the command use another database.
func (a *app) checkPaths(flags *pflag.FlagSet) error {
	if flags.Changed("db") && a.DB == "" {
		return option.Bad("db", "is empty", "give it the path of the database")
	}
	if flags.Changed("config") && a.Config == "" {
		return option.Bad("config", "is empty", "give it the path of tally.toml")
	}
	if a.Config == "" || flags.Changed("save") {
		return nil
	}
	p := project.At(a.Config)
	_, err := os.Stat(p.Path)
	if errors.Is(err, fs.ErrNotExist) {
		return p.MustExist()
	}
	return err
}

// readProject reads the tally.toml that --config names, and checks its sources. A file that is not there is an
// empty project.
func (a *app) readProject() (*project.Project, error) {
	p := project.At(a.Config)
	text, err := a.readFile(p.Path)
	if errors.Is(err, fs.ErrNotExist) {
		return p, nil
	}
	if err != nil {
		return nil, err
	}
	return p, p.Parse(text)
}
