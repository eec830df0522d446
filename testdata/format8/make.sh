#!/bin/sh
# Writes tally.db.gz and the three .txt files with a tally that writes format 8.
# Usage: make.sh PATH-OF-TALLY. It needs sqlite3, and the right to create /srv/tally.
set -eu
tally=$(realpath "$1")
here=$(cd "$(dirname "$0")" && pwd)
mkdir /srv/tally
trap 'rm -r /srv/tally' EXIT
cd /srv/tally
cp "$here"/loaded/* .
export TALLY_DB=tally.db

# after FILE FLAG... loads standard input at the file's path, and then the file itself.
after() {
  cat >"$1"
  "$tally" load sales "$1"
  [ "$1" != window.csv ] || sqlite3 tally.db "ALTER TABLE sales ADD note TEXT" "UPDATE sales SET note = 'voided later' WHERE id = 15"
  cp "$here/loaded/$1" .
  "$tally" load sales "$@"
}
head -n 5 "$here/loaded/grown.csv" | after grown.csv
after window.csv --refresh <"$here/window-before.csv"
after merged.csv --merge <"$here/merged-before.csv"
"$tally" load sales latin.csv
"$tally" load visits old.log.gz access.log

# The second file changes nothing.
printf '[[source]]\nname = "zoo"\ntable = "sales"\nfiles = "zoo-*.csv"\n' >tally.toml
"$tally" update

sqlite3 tally.db "UPDATE sales SET scoops = 20, note = 'mine' WHERE id = 2"

rows() { sqlite3 tally.db "SELECT id, $2 FROM $1 ORDER BY id" >"$here/$1.txt"; }
rows sales 'load_id, kiosk, flavor, scoops, date, note'
rows visits 'load_id, page_code, date'
rows loads 'table_name, rows, left_out, first_date, last_date'

test "$(sqlite3 tally.db 'PRAGMA user_version')" = 8
gzip -9n <tally.db >"$here/tally.db.gz"
