package ledger

import (
	"github.com/tally/tally/store/internal/db"
	"github.com/tally/tally/store/internal/keep/reload"
)

// This file finds what the earlier files with some headers have proved of their columns, and which were read by a
// guess. A term such as price_basis <> '' is there because SQLite uses a partial index only if the query repeats its
// condition.

// latestProofs ends a query for the proofs that stand. It takes two, since a file must pass over the one that it has
// grown from.
const latestProofs = `
	AND NOT EXISTS (SELECT 1 FROM tally_versions WHERE supersedes = v.id AND supersedes <> 0)
	ORDER BY id DESC
	LIMIT 2`

// PriceProofs returns the last versions that proved the meaning of a file's column of prices, the latest first.
// Unless who is 0, they are those of one kiosk.
func PriceProofs(t *db.Tx, file *reload.Version, who int64) ([]*reload.Version, error) {
	const proofs = selectVersions + "WHERE (headers, price_column) = (?, ?) AND price_basis = 'proof'"
	if who == 0 {
		return db.All[*reload.Version](t, proofs+" AND price_basis <> ''"+latestProofs, file.Headers, file.PriceColumn)
	}
	return db.All[*reload.Version](t, proofs+" AND only_who = ?"+latestProofs, file.Headers, file.PriceColumn, who)
}

// RefundProofs returns the last versions with a file's headers that proved a refund to have its own row, the latest
// first.
func RefundProofs(t *db.Tx, file *reload.Version) ([]*reload.Version, error) {
	return db.All[*reload.Version](t, selectVersions+`
		WHERE headers = ? AND refunds_basis = 'proof' AND refunds_basis <> ''`+latestProofs, file.Headers)
}

// NextVersion returns the id that the next version will have.
func NextVersion(t *db.Tx) (int64, error) {
	return db.One[int64](t, "SELECT coalesce(max(id), 0) + 1 FROM tally_versions")
}

// WrongPricesAtPath returns the versions at a file's path that guessed another meaning for its prices, in order.
// It leaves out those that were settled since: by a file at that path that needed no guess, or by a proof that agrees.
func WrongPricesAtPath(t *db.Tx, file *reload.Version) ([]*reload.Version, error) {
	return db.All[*reload.Version](t, selectVersions+`
		WHERE path = ?4 AND path <> '' AND (+headers, price_column) = (?1, ?2)
		  AND id > coalesce((
		    SELECT max(id) FROM tally_versions
		    WHERE path = ?4 AND (+headers, price_column) = (?1, ?2) AND price_basis <> 'guess'
		  ), 0)
		  AND price_means <> ?3
		  AND NOT EXISTS (
		    SELECT 1 FROM tally_versions
		    WHERE (headers, price_column, price_basis) = (?1, ?2, 'proof') AND price_basis <> ''
		      AND id > v.id AND price_means = v.price_means
		  )
		ORDER BY id`, file.Headers, file.PriceColumn, file.PriceMeans, file.Path)
}

// WrongPrices returns the versions before an id that guessed another meaning for a file's prices than it has proved,
// in order. It leaves out those that were settled since: by a proof before that id, by any proof that agrees, or by a
// file that needed no guess, and that has the same path or is the same export read alike.
func WrongPrices(t *db.Tx, file *reload.Version, before int64) ([]*reload.Version, error) {
	return db.All[*reload.Version](t, `
		WITH certain AS MATERIALIZED (
		  SELECT id, path, export, price_means
		  FROM tally_versions
		  WHERE (headers, price_column) = (?1, ?2) AND price_basis <> 'guess'
		)
		`+selectVersions+`
		WHERE (headers, price_column, price_basis) = (?1, ?2, 'guess') AND price_basis <> ''
		  AND price_means <> ?3
		  AND id < ?4
		  AND id > coalesce((
		    SELECT max(id) FROM tally_versions
		    WHERE (headers, price_column, price_basis) = (?1, ?2, 'proof') AND price_basis <> ''
		      AND (id < ?4 OR price_means <> ?3)
		  ), 0)
		  AND NOT EXISTS (
		    SELECT 1 FROM certain
		    WHERE certain.id > v.id AND (
		      (certain.path = v.path AND v.path <> '')
		      OR (certain.export = v.export AND certain.price_means = v.price_means)
		    )
		  )
		ORDER BY id`, file.Headers, file.PriceColumn, file.PriceMeans, before)
}

// WrongRefunds returns the versions before an id that have a file's headers, and passed over refunded sales by a guess,
// in order. It leaves out those that were settled since: by a proof before that id, or by a later file of the same
// export or path that covers the time of those sales. A file that only grew and guessed again settles nothing.
func WrongRefunds(t *db.Tx, file *reload.Version, before int64) ([]*reload.Version, error) {
	return db.All[*reload.Version](t, selectVersions+`
		WHERE (headers, refunds_basis) = (?1, 'guess') AND refunds_basis <> ''
		  AND refunded > 0
		  AND id < ?2
		  AND id > coalesce((
		    SELECT max(id) FROM tally_versions
		    WHERE (headers, refunds_basis) = (?1, 'proof') AND refunds_basis <> '' AND id < ?2
		  ), 0)
		  AND NOT EXISTS (
		    SELECT 1 FROM tally_versions AS later
		    WHERE later.id > v.id
		      AND (
		        later.export = v.export
		        OR (later.path = v.path AND v.path <> '' AND (later.sets, later.sheet) = (v.sets, v.sheet))
		      )
		      AND +later.first <= v.refunded_first AND +later.last >= v.refunded_last
		      AND (later.refunds_basis <> 'guess' OR later.supersedes = 0)
		  )
		ORDER BY id`, file.Headers, before)
}
