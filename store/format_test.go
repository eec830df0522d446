package store_test

import (
	"crypto/sha256"
	"fmt"
	"strings"
	"testing"
)

// Databases in use hold these hashes. If they change, every file that was
// loaded looks new, and is counted twice.
func TestStoredHashesDoNotChange(t *testing.T) {
	t.Parallel()
	f := inMemory(t)
	f.loadWith("sales", "", "Товар;Qty;Date;Price;Note;Paid at\nПломбир;1 200;1.3.2026 9:05;2,50;Two  Words;9:05\n", options{Set: list("kiosk=Park"), Where: list("Note!=x")})
	f.load("diary", "", "2\nada run 5\nbob run NA\n1\nrun\n")
	f.load("visits", "", logLine+`"GET /a%20b?c HTTP/1.1" 200 1 "-" "Browser"`+"\n")
	f.load("pages", "", "url,title\n/a,Open day\n")
	prints := f.query("SELECT scope, hex(nullif(head, x'00')), hex(nullif(head_text, x'00')), record_sum, value_sum, bytes, catalogue FROM load_prints")
	equal(t, strings.Join(prints, "\n"), fmt.Sprintf("%.8x", sha256.Sum256([]byte(strings.Join(prints, "\n")))), "1e7e42b3963fe44b")
}
