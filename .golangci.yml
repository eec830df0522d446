version: "2"

linters:
  enable: [depguard, errorlint, nilnesserr, nolintlint, rowserrcheck, unconvert, unparam, wastedassign]
  settings:
    errcheck:
      exclude-functions:
        # A bufio.Writer keeps its first error for Flush.
        - (*bufio.Writer).WriteString
    depguard:
      rules:
        only-store-talks-to-sqlite:
          files: ["**/cmd/**", "**/store/internal/**", "**/migrations/**", "**/queries/**"]
          deny:
            - {pkg: database/sql, desc: only store talks to SQLite}
            - {pkg: modernc.org, desc: only store talks to SQLite}
            - {pkg: github.com/jmoiron/sqlx, desc: only store talks to SQLite}
        commands-go-through-store:
          files: ["**/cmd/**"]
          deny:
            - {pkg: github.com/tally/tally/migrations, desc: use store}
            - {pkg: github.com/tally/tally/queries, desc: use store}
        store-knows-no-command:
          files: ["**/store/**"]
          deny:
            - {pkg: github.com/tally/tally/cmd, desc: imports run from cli to store}
        render-knows-no-report:
          files: ["**/render/**", "!$test"]
          deny:
            - {pkg: github.com/tally/tally, desc: cli hands render all that it needs}
        input-knows-no-table:
          files: ["**/store/internal/input/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/tally/tally/store/internal/cell
            - github.com/tally/tally/store/internal/spool
          deny:
            - {pkg: github.com/tally/tally, desc: "input knows formats, not tables"}
  exclusions:
    presets: [std-error-handling]
