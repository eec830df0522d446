#!/bin/sh
# Writes tally.db.gz and answers/ with a tally that writes format 5.
# Usage: make.sh PATH-OF-TALLY. It needs sqlite3, and the right to create /srv/tally.
set -eu
tally=$(realpath "$1")
here=$(cd "$(dirname "$0")" && pwd)
mkdir /srv/tally
trap 'rm -r /srv/tally' EXIT
cd /srv/tally
cp "$here"/loaded/* .
export TALLY_DB=tally.db

load() { "$tally" load "$@"; }

# earlier FILTER TABLE FILE [FLAG...] loads the file as it once was, and then puts it back.
earlier() {
  sh -c "$1" <"$here/loaded/$3" >"$3"
  shift
  load "$@"
  cp "$here/loaded/$2" .
}

earlier 'head -n 3' flavors flavors.txt
load flavors flavors.txt

earlier 'head -n 13' sales till.csv
load sales till.csv
load sales week1.csv
load sales week2.csv --merge
earlier 'sed s/,4,/,40,/' sales corrected.csv
load sales corrected.csv --replace
earlier 'head -c -2' sales completed.csv
load sales completed.csv
load sales cut.csv
load sales station.csv --set kiosk=Station --where 'Category=Ice cream'
load sales book.xlsx --sheet Report
load sales counted.txt

earlier 'head -n 4' diary club.csv
load diary club.csv
load diary club-export.csv --merge
earlier 'sed s/5.12/51.2/' diary watch.csv --set runner=Dara --unit km
load diary watch.csv --set runner=Dara --unit km --replace

earlier 'head -n 3' pages pages.csv
load pages pages.csv
earlier 'sed s/Chess/Chest/' pages titles.jsonl
load pages titles.jsonl --replace

load visits access.log.1.gz
earlier 'head -c 300' visits access.log
load visits access.log
load visits mirror.log --merge
earlier 'sed s/,12,/,120,/' visits views.csv
load visits views.csv --replace

sqlite3 -bail tally.db <<'SQL'
INSERT INTO flavors (name) VALUES ('Crème brûlée');
DELETE FROM flavors WHERE name = 'Liquorice';
INSERT INTO sales (kiosk, flavor, scoops, date) VALUES ('Pier', 'Crème brûlée', 7, '2026-03-02');
UPDATE sales SET scoops = 9 WHERE id = 2;
DELETE FROM sales WHERE id = 3;
INSERT INTO diary (runner, type, distance) VALUES ('Éva', 'Run', 15000);
UPDATE diary SET distance = 6500 WHERE id = 1;
DELETE FROM diary WHERE id = 2;
INSERT INTO pages (page_code, title) VALUES ('/trips', 'School trips');
UPDATE pages SET title = 'School lunch menu' WHERE page_code = '/lunch';
DELETE FROM pages WHERE page_code = '/old';
INSERT INTO visits (page_code, views) VALUES ('/trips', 5);
UPDATE visits SET views = 3 WHERE id = 1;
DELETE FROM visits WHERE id = 2;
SQL

mkdir -p "$here/answers"
rows() { sqlite3 tally.db "SELECT $2, id, load_id FROM $1 ORDER BY id" >"$here/answers/$1.txt"; }
rows flavors name
rows sales 'kiosk, flavor, scoops, date'
rows diary 'runner, type, distance, date'
rows pages 'page_code, title'
rows visits 'visit_id, page_code, date, views'

report() {
  name=$1
  shift
  "$tally" report "$@" --format csv >"$here/answers/$name.csv"
}
report top-flavors top-flavors --all --top 0
report top-flavors-queried top-flavors --top 0
report top-flavors-period top-flavors --all --top 0 --since 2026-03-02 --until 2026-03-10
report above-average above-average
report top-bigram top-bigram --top 0

test "$(sqlite3 tally.db 'PRAGMA user_version')" = 5
gzip -9n <tally.db >"$here/tally.db.gz"
