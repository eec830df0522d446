package stage

import (
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/tally/tally/store/internal/cell"
)

// tillWords are the words with which one language's tills mark rows that are
// not plain sales. Each list is separated by commas. Case, accents and
// punctuation make no difference.
type tillWords struct {
	// totals label a total, and links may follow one of them where no flavor's name would.
	totals, links string
	// voids and refunds are a row's status, or head a column of yes and no.
	voids, refunds, yes string
	// statuses head a column of what kind of row each is. orderStatuses do so
	// too, but have a value only on an order's first line.
	statuses, orderStatuses string
}

var tillLanguages = map[string]tillWords{
	"English": {
		totals:  "total, totals, grand total, subtotal, subtotals, sub-total, sum",
		links:   "for, of, all, sales, sold, items, qty, quantity, units, amount, count, net",
		voids:   "void, voided, cancelled, canceled",
		refunds: "refund, refunded, return, returned",
		yes:     "true, yes, y, t, x",
		statuses: "status, state, type, kind, action, event, event type, line type, line status, item status, order status, " +
			"order type, sale type, sale status, receipt type, receipt status, transaction type, transaction status, payment status",
		orderStatuses: "financial status",
	},
	"Russian": {
		totals:   "итого, итог, общий итог, промежуточный итог, подытог, всего, сумма",
		links:    "за, по, продано, продаж",
		voids:    "аннулирован, аннулировано, отменен, отменено, отмена, сторно",
		refunds:  "возврат, возврат прихода, возврат продажи",
		yes:      "да, истина",
		statuses: "статус, состояние, тип, операция, тип операции, вид операции, тип чека, статус чека, признак расчета",
	},
	"Ukrainian": {
		totals:   "разом, всього, усього, підсумок, загальний підсумок",
		links:    "за, по",
		voids:    "анульовано, скасовано, скасований",
		refunds:  "повернення",
		yes:      "так, істина",
		statuses: "стан, операція, тип операції, вид операції",
	},
	"German": {
		totals:   "summe, gesamt, gesamtsumme, zwischensumme, gesamtergebnis, insgesamt",
		links:    "für, aller",
		voids:    "storno, storniert",
		refunds:  "retoure, rückgabe, erstattung, rückerstattung, erstattet",
		yes:      "ja, j, wahr",
		statuses: "typ, art, vorgang, belegart, belegtyp, buchungsart, transaktionstyp",
	},
	"French": {
		totals:   "totaux, sous-total, total général",
		links:    "pour, du, des, de",
		voids:    "annulé, annulée, annulation",
		refunds:  "remboursement, remboursé, retour",
		yes:      "oui, vrai",
		statuses: "statut, état, opération, type de transaction, type d'opération",
	},
	"Spanish": {
		totals:   "totales, total general, gran total, suma total",
		links:    "de, del, por, ventas",
		voids:    "anulado, anulada, cancelado, cancelada",
		refunds:  "devolución, reembolso, reembolsado, devuelto",
		yes:      "sí, s, verdadero",
		statuses: "estado, tipo, operación, tipo de recibo, tipo de transacción",
	},
	"Italian": {
		totals:   "totale, totali, subtotale, totale generale, totale complessivo",
		links:    "per, di, del, vendite",
		voids:    "annullato, annullata, annullo, stornato",
		refunds:  "reso, rimborso, rimborsato",
		yes:      "sì, vero",
		statuses: "stato, operazione, tipo operazione, tipo documento",
	},
	"Portuguese": {
		totals:   "totais, total geral",
		links:    "de, do, da, vendas",
		voids:    "anulado, cancelado, estornado",
		refunds:  "devolução, devolvido, estorno",
		yes:      "sim, verdadeiro",
		statuses: "situação, operação, tipo de transação",
	},
	"Dutch": {
		totals:   "totaal, subtotaal, eindtotaal, totalen",
		links:    "voor, van",
		voids:    "geannuleerd, vervallen",
		refunds:  "retour, terugbetaling, terugbetaald",
		yes:      "ja, waar",
		statuses: "soort, transactietype",
	},
}

var (
	totalWords         = gather(func(w tillWords) string { return w.totals })
	linkWords          = gather(func(w tillWords) string { return w.links })
	voidWords          = gather(func(w tillWords) string { return w.voids })
	refundWords        = gather(func(w tillWords) string { return w.refunds })
	yesWords           = gather(func(w tillWords) string { return w.yes })
	statusHeaders      = gather(func(w tillWords) string { return w.statuses })
	orderStatusHeaders = gather(func(w tillWords) string { return w.orderStatuses })
)

// gather returns the phrases of one list in every language.
func gather(list func(tillWords) string) func() map[string]bool {
	return sync.OnceValue(func() map[string]bool {
		set := map[string]bool{}
		for _, language := range tillLanguages {
			for entry := range strings.SplitSeq(list(language), ",") {
				set[phrase(entry)] = true
			}
		}
		delete(set, "")
		return set
	})
}

// plainWords splits a text into words without capitals or accents.
func plainWords(text string) []string {
	unaccented := strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return r
	}, norm.NFD.String(cell.Key(text)))
	return strings.FieldsFunc(unaccented, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// phrase returns the form in which a text is looked up: its plain words, run together.
func phrase(text string) string { return strings.Join(plainWords(text), "") }

// memo remembers what a function made of the cells that it met lately.
type memo[T any] struct {
	of    func(string) T
	known map[string]T
}

func (m *memo[T]) get(b []byte) T {
	value, ok := m.known[string(b)]
	if !ok {
		const mostCells = 1 << 13
		if m.known == nil || len(m.known) == mostCells {
			m.known = map[string]T{}
		}
		value = m.of(string(b))
		m.known[string(b)] = value
	}
	return value
}
