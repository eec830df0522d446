package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tally/tally/cmd/tally/internal/render"
	"github.com/tally/tally/store"
)

func newSQL(a *app) *cobra.Command {
	var output outputOptions
	var days period
	var params []string
	cmd := &cobra.Command{
		Use:   "sql QUERY",
		Short: "Run one SQL statement that only reads",
		Long: `Run one SQL statement that only reads, and print its rows as they come.
A QUERY of - is read from standard input. To change rows, use the sqlite3 shell.`,
		Example: `  tally sql 'SELECT kiosk, sum(scoops) AS scoops FROM sales GROUP BY kiosk'
  tally sql 'SELECT * FROM diary WHERE runner = :who' --param who=Ada -o ada.csv`,
		Args:              takes("a QUERY, in quotes", 1),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := cmp.Or(days.resolve(cmd, a.Now()), output.resolve(a, "table")); err != nil {
				return err
			}
			text, err := a.queryText(args[0])
			if err != nil {
				return err
			}
			statement, look, err := a.bind(text, params, &days)
			if err != nil {
				return err
			}
			return a.query(cmd.Context(), statement, look, &output)
		},
	}
	output.register(cmd)
	days.register(cmd)
	registerParams(cmd, &params)
	return cmd
}

func (a *app) queryText(arg string) (string, error) {
	if arg != "-" {
		return arg, nil
	}
	stdin, err := a.stdin()
	if err != nil {
		return "", err
	}
	text, err := io.ReadAll(stdin)
	return string(text), err
}

func registerParams(cmd *cobra.Command, params *[]string) {
	cmd.Flags().StringArrayVar(params, "param", nil, "give :NAME in your SQL a value, as `NAME=VALUE`; 10 is a number, 007 is text; repeatable")
}

// bind joins a user's SQL to its parameters, and notes them for the reader.
func (a *app) bind(text string, params []string, days *period) (store.Statement, render.Table, error) {
	s, look := store.Statement{SQL: text, Params: map[string]store.Value{}}, render.Table{}
	needs := s.Needs()
	if days.isSet() {
		if days.since != "" && !slices.Contains(needs, "since") || days.until != "" && !slices.Contains(needs, "until") {
			return s, look, usage("the SQL does not use the period", "give it a condition such as: date BETWEEN :since AND :until")
		}
		s.Params["since"] = store.Value{Kind: store.Text, Text: cmp.Or(days.since, "0000-01-01")}
		s.Params["until"] = store.Value{Kind: store.Text, Text: cmp.Or(days.until, "9999-12-31")}
		look.Notes = []string{days.note()}
	}
	for _, param := range params {
		name, value, ok := strings.Cut(param, "=")
		name = strings.TrimPrefix(name, ":")
		if _, twice := s.Params[name]; !ok || name == "" || twice {
			return s, look, usage(fmt.Sprintf("--param takes NAME=VALUE, once for each name, not %q", param), "")
		}
		if s.Params[name] = parseParam(value); !slices.Contains(needs, name) {
			a.warn(store.Problem{Cause: "the SQL has no :" + name + ", which --param gives"})
		}
		look.Notes = append(look.Notes, name+": "+value)
	}
	// This finds a missing parameter even if there is no database to ask.
	_, err := s.Script()
	return s, look, err
}

// parseParam takes for a number only what is written as one, so that 007 stays a name.
func parseParam(text string) store.Value {
	if n, err := strconv.ParseInt(text, 10, 64); err == nil && strconv.FormatInt(n, 10) == text {
		return store.Value{Kind: store.Integer, Integer: n}
	}
	if x, err := strconv.ParseFloat(text, 64); err == nil && regexp.MustCompile(`^-?(0|[1-9]\d*)\.\d+$`).MatchString(text) {
		return store.Value{Kind: store.Real, Real: x}
	}
	return store.Value{Kind: store.Text, Text: text}
}

func (a *app) query(ctx context.Context, statement store.Statement, look render.Table, output *outputOptions) error {
	return a.store().Read(ctx, func(r *store.Reader) error {
		result, err := r.Query(statement)
		if err != nil {
			return err
		}
		return output.write(ctx, a, fill(look, result, 0))
	})
}
