version: "2"

linters:
  enable: [depguard, errorlint, gocognit, lll, nilnesserr, nolintlint, rowserrcheck, unconvert, unparam, wastedassign]
  settings:
    errcheck:
      exclude-functions:
        # A bufio.Writer keeps its first error for Flush.
        - (*bufio.Writer).WriteString
    gocognit:
      min-complexity: 20
    lll:
      line-length: 120
      tab-width: 4
    depguard:
      # docs/development.md draws the wings.
      rules:
        read-knows-no-database:
          files: ["**/store/internal/read/**"]
          deny:
            - {pkg: database/sql, desc: reading never sees SQLite}
            - {pkg: github.com/tally/tally/store/internal/db, desc: reading never sees SQLite}
            - {pkg: github.com/tally/tally/store/internal/keep, desc: only load uses both read and keep}
            - {pkg: github.com/tally/tally/store/internal/ask, desc: reading asks nothing}
        formats-know-no-table:
          files: ["**/store/internal/read/{format,input,record}/**", "!$test"]
          deny:
            - {pkg: github.com/tally/tally/store/internal/tables, desc: a format gives records of any kind}
            - {pkg: github.com/tally/tally/store/internal/read/columns, desc: a format gives records of any kind}
        keep-reads-no-file:
          files: ["**/store/internal/keep/**"]
          deny:
            - {pkg: github.com/tally/tally/store/internal/read, desc: only load uses both read and keep}
            - {pkg: github.com/tally/tally/store/internal/ask, desc: ask uses keep and not the reverse}
        reload-only-decides:
          files: ["**/store/internal/keep/reload/**"]
          deny:
            - {pkg: github.com/tally/tally/store/internal/db, desc: the ledger reads and writes for it}
        ask-reads-no-file:
          files: ["**/store/internal/ask/**"]
          deny:
            - {pkg: github.com/tally/tally/store/internal/read, desc: only load uses read}
        only-store-uses-load:
          files: ["**/store/internal/**", "!**/store/internal/load/**"]
          deny:
            - {pkg: github.com/tally/tally/store/internal/load, desc: load stands above the wings}
        shared-knows-no-wing:
          files: ["**/store/{api,problem}/**", "**/store/internal/**", "!**/store/internal/{read,keep,ask,load}/**", "!$test"]
          deny:
            - {pkg: github.com/tally/tally/store/internal/read, desc: what all wings share imports none}
            - {pkg: github.com/tally/tally/store/internal/keep, desc: what all wings share imports none}
            - {pkg: github.com/tally/tally/store/internal/ask, desc: what all wings share imports none}
        only-db-talks-to-sqlite:
          files: ["$all", "!**/store/internal/db/**", "!$test"]
          deny:
            - {pkg: modernc.org, desc: go through db}
            - {pkg: github.com/jmoiron/sqlx, desc: go through db}
            - {pkg: github.com/pressly/goose, desc: go through db}
        only-ask-reads-queries:
          files: ["$all", "!**/store/internal/ask/**", "!$test"]
          deny:
            - {pkg: github.com/tally/tally/queries, desc: go through ask/report}
        store-knows-no-command:
          files: ["**/store/**"]
          deny:
            - {pkg: github.com/tally/tally/cmd, desc: imports run from cmd to store}
        only-cli-knows-cobra:
          files: ["**/cmd/tally/internal/**", "!**/cmd/tally/internal/cli/**"]
          deny:
            - {pkg: github.com/spf13/cobra, desc: cli defines the commands}
        show-knows-no-project:
          files: ["**/cmd/tally/internal/show/**"]
          deny:
            - {pkg: github.com/tally/tally/cmd/tally/internal/project, desc: cli hands show all that it needs}
  exclusions:
    presets: [std-error-handling]
    rules:
      # A struct's tag cannot be broken.
      - linters: [lll]
        source: '`flag:"'
      # Nor can a line of a file that a test holds as data.
      - linters: [lll]
        path: _test\.go
        source: '^\s*(const \w+ = )?(`[^`]*`|"([^"\\]|\\.)*")( \+|,)?$'

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

run:
  allow-parallel-runners: true
