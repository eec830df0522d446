version: "2"

linters:
  enable: [depguard, errorlint, nilnesserr, nolintlint, rowserrcheck, unconvert, unparam, wastedassign]
  settings:
    errcheck:
      exclude-functions:
        # A bufio.Writer keeps its first error for Flush.
        - (*bufio.Writer).WriteString
    depguard:
      # docs/development.md draws the layers. Each rule names those above a package.
      rules:
        only-db-talks-to-sqlite:
          files: ["$all", "!**/store/internal/db/**", "!$test"]
          deny:
            - {pkg: modernc.org, desc: go through db}
            - {pkg: github.com/jmoiron/sqlx, desc: go through db}
            - {pkg: github.com/pressly/goose, desc: go through db}
            - {pkg: github.com/tally/tally/migrations, desc: go through db}
        only-report-reads-queries:
          files: ["$all", "!**/store/internal/report/**", "!$test"]
          deny:
            - {pkg: github.com/tally/tally/queries, desc: go through report}
        store-knows-no-command:
          files: ["**/store/**"]
          deny:
            - {pkg: github.com/tally/tally/cmd, desc: imports run from cli to store}
        cli-helpers-know-no-store:
          files: ["**/cmd/tally/internal/{render,config,pattern,safefile}/**", "!$test"]
          deny:
            - {pkg: github.com/tally/tally, desc: their callers hand them all that they need}
        only-cli-knows-flags:
          files: ["**/cmd/tally/internal/**", "!**/cmd/tally/internal/cli/**"]
          deny:
            - {pkg: github.com/spf13, desc: cli parses the flags}
        tasks-stand-apart:
          files: ["**/store/internal/**", "!$test"]
          deny:
            - {pkg: github.com/tally/tally/store/internal/load, desc: only store imports a task}
            - {pkg: github.com/tally/tally/store/internal/report, desc: only store imports a task}
            - {pkg: github.com/tally/tally/store/internal/check, desc: only store imports a task}
            - {pkg: github.com/tally/tally/store/internal/status, desc: only store imports a task}
        owners-import-downwards:
          files: ["**/store/internal/{logs,ledger,catalogue,totals,db}/**", "!$test"]
          deny:
            - {pkg: github.com/tally/tally/store/internal/ledger, desc: only a task imports ledger}
        below-logs:
          files: ["**/store/internal/{catalogue,totals,db}/**", "!$test"]
          deny:
            - {pkg: github.com/tally/tally/store/internal/logs, desc: imports run downwards}
        below-catalogue:
          files: ["**/store/internal/{totals,db}/**", "!$test"]
          deny:
            - {pkg: github.com/tally/tally/store/internal/catalogue, desc: imports run downwards}
        db-knows-no-table:
          files: ["**/store/internal/db/**", "!$test"]
          deny:
            - {pkg: github.com/tally/tally/store/internal/dataset, desc: db knows no table}
        reading-never-sees-sqlite:
          files: ["**/store/internal/{reload,options,stage,staged,dataset,till,watch,web,columns,input,cell,language,calendar,spool,sqltext,problem}/**"]
          deny:
            - {pkg: database/sql, desc: the reading side never sees SQLite}
            - {pkg: github.com/tally/tally/store/internal/db, desc: the reading side never sees SQLite}
            - {pkg: github.com/tally/tally/store/internal/totals, desc: the reading side never sees SQLite}
            - {pkg: github.com/tally/tally/store/internal/catalogue, desc: the reading side never sees SQLite}
            - {pkg: github.com/tally/tally/store/internal/ledger, desc: the reading side never sees SQLite}
            - {pkg: github.com/tally/tally/store/internal/logs, desc: the reading side never sees SQLite}
        basics-import-only-each-other:
          files: ["**/store/internal/{cell,language,calendar,spool,sqltext,problem}/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/tally/tally/store/internal/language
            - github.com/tally/tally/store/internal/cell
            - github.com/tally/tally/store/internal/problem
          deny:
            - {pkg: github.com/tally/tally, desc: imports run downwards}
        input-knows-no-table:
          files: ["**/store/internal/input/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/tally/tally/store/internal/cell
            - github.com/tally/tally/store/internal/language
            - github.com/tally/tally/store/internal/spool
            - github.com/tally/tally/store/internal/problem
          deny:
            - {pkg: github.com/tally/tally, desc: "input knows formats, not tables"}
  exclusions:
    presets: [std-error-handling]
