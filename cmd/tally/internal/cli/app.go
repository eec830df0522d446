package cli

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"time"

	"github.com/tally/tally/cmd/tally/internal/cli/option"
	"github.com/tally/tally/cmd/tally/internal/project"
	"github.com/tally/tally/store"
)

// usualWait outlasts most loads, so that two jobs of cron that meet both succeed.
const usualWait = time.Minute

// app is what every command is given: the world outside, the printer of its messages, and where the database is.
type app struct {
	DB   string        `flag:"db" help:"the database's «path» (default $TALLY_DB, else tally.db)"`
	Wait time.Duration `flag:"wait" help:"how long to wait for another load to finish"`

	env     Env
	printer *printer
	// hasStarted is set once cobra has accepted the command line.
	hasStarted bool
}

func newApp(env Env) *app { return &app{Wait: usualWait, env: env, printer: newPrinter(env)} }

func (a *app) databasePath() string { return cmp.Or(a.DB, a.env.Getenv("TALLY_DB"), "tally.db") }

// database returns the database that the command uses. Nothing is opened until one of its methods is called.
func (a *app) database() *store.Store {
	database := store.New(a.databasePath(), a.Wait)
	database.OnWarning(func(warning store.Problem) { a.printer.warn(warning) })
	return database
}

// readFile refuses the database, whose locks would be lost when the file is closed.
func (a *app) readFile(path string) ([]byte, error) {
	if a.database().Owns(path) {
		return nil, option.Usage(path+" is the database itself", "")
	}
	return os.ReadFile(path)
}

// configFlag says where tally.toml is.
type configFlag struct {
	Config string `flag:"config" help:"the «path» of tally.toml; the database is tally.db beside it, unless --db or $TALLY_DB names another"`
}

// readProject reads the tally.toml that --config names, and checks its sources. A file that is not there is an
// empty project. From then on the database is the one beside the file, unless --db or $TALLY_DB names another.
func (a *app) readProject(config string) (*project.Project, error) {
	p := project.At(config)
	a.DB = cmp.Or(a.DB, a.env.Getenv("TALLY_DB"), p.UsualDatabase())
	text, err := a.readFile(p.Path)
	if errors.Is(err, fs.ErrNotExist) {
		return p, nil
	}
	if err != nil {
		return nil, err
	}
	return p, p.Parse(text)
}
