#!/bin/sh
# Writes tally.db.gz and the .txt files with a tally that writes format 9.
# Usage: make.sh PATH-OF-TALLY. It needs sqlite3, and the right to create /srv/tally.
set -eu
tally=$(realpath "$1")
here=$(cd "$(dirname "$0")" && pwd)
mkdir /srv/tally
trap 'rm -r /srv/tally' EXIT
cd /srv/tally
cp -r "$here"/loaded/* .
export TALLY_DB=tally.db TZ=UTC

# Loads 1 and 2. The window moves on, with one sale corrected and one gone, which unload must restore.
printf '[[source]]\nname = "Tills"\ntable = "sales"\nfiles = "in/{kiosk}/*.csv"\nwhere = ["Item!=Cone"]\ndecimal = "."\n' >tally.toml
cp "$here/window-before.csv" in/Park/window.csv
"$tally" update
cp "$here/loaded/in/Park/window.csv" in/Park/
"$tally" update

# Loads 3 and 4: reading flags with a column of the user's, and a last line that may be cut off.
sqlite3 tally.db 'ALTER TABLE sales ADD till TEXT'
"$tally" load sales berlin.csv --encoding windows-1252 --date-order dmy --map till=Kasse
"$tally" load sales unended.csv

# Loads 5 to 7: two tracks, and a table that has one of their workouts.
"$tally" load diary morning.gpx --set runner=Ada --timezone Europe/Berlin
"$tally" load diary ride.tcx --set runner=Boris --timezone Europe/Berlin
"$tally" load diary watch.csv --set runner=Ada --unit km --unit 'Pool Swim=m'

# Loads 8 to 11: a site's pages, and three kinds of log.
"$tally" load pages pages.csv
"$tally" load visits access.log --no-bots=false --tidy-paths
"$tally" load visits caddy.log
"$tally" load visits u_ex260306.log

"$tally" alias flavor Käsekuchen Cheesecake
"$tally" exclude kiosk Beach

# These edits come last, so that the database holds them as not yet summed.
sqlite3 tally.db "UPDATE sales SET cents = 777 WHERE receipt = 'R31'" "DELETE FROM sales WHERE receipt = 'R40'" \
  "INSERT INTO sales (kiosk, flavor, scoops, date) VALUES ('PARK', 'Fig', 4, '2026-06-03')" \
  'CREATE VIEW selected_hours AS SELECT 42 AS mine'

rows() { sqlite3 tally.db "SELECT id, $2 FROM $1 ORDER BY id" >"$here/$1.txt"; }
rows sales 'load_id, kiosk, flavor, scoops, date, time, receipt, cents, till'
rows diary 'load_id, runner, type, distance, date, time, activity_id, seconds'
rows visits 'load_id, visit_id, page_code, views, date, time'
rows loads 'table_name, rows, left_out, first_date, last_date'
sqlite3 tally.db "SELECT substr(path, length('/srv/tally/') + 1), name, replace(sets || filters, char(10), ';'), reading, size, digest, head,
  unended, rows_digest, only_who, first_row FROM tally_versions WHERE load_id > 1 ORDER BY id" \
  'SELECT file, digest, settings FROM tally_files' >"$here/digests.txt"

test "$(sqlite3 tally.db 'PRAGMA user_version')" = 9
gzip -9n <tally.db >"$here/tally.db.gz"
