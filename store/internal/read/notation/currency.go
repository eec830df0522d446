package notation

import (
	"strings"
	"unicode"

	"golang.org/x/text/currency"
	"golang.org/x/text/unicode/norm"

	"github.com/tally/tally/store/internal/language"
)

var (
	currencyNames = language.About("currencies")
	// letterSigns are the signs of currencies that Unicode counts as letters.
	letterSigns = language.Of(`円 元 圆 圓 块 원 บาท đồng лв ден дин сом сум ש"ח ر.س د.إ ر.ق د.م ج.م د.ع ریال ريال تومان`)
	// shortSigns mean a currency beside a number, but may mean anything in a header.
	shortSigns = language.Of("đ TL zl kn din lek Ksh Ush Tsh Tk SR QR Dh Dhs LE Bs Gs Php")
	// threeDecimalSigns are the local signs of the dinars of Kuwait, Bahrain, Jordan, Tunisia and Libya, and of Oman's
	// rial.
	threeDecimalSigns = language.Of("KD BD JD DT LD RO د.ك د.ب د.أ د.ت ل.د ر.ع")
)

// IsCurrency reports whether a text is a currency's symbol, as $ and R$ are, or its ISO code or short name.
func IsCurrency(text string) bool {
	if isHundredth(text) {
		return false
	}
	isCountry := func(r rune) bool { return unicode.IsUpper(r) || unicode.IsSpace(r) }
	symbol := []rune(strings.TrimFunc(text, isCountry))
	if len(symbol) == 1 && unicode.Is(unicode.Sc, symbol[0]) {
		return true
	}
	_, err := currency.ParseISO(text)
	return err == nil || currencyNames.Has(text) || letterSigns.Has(text)
}

// isCurrencyOfAmount is IsCurrency for a text that stands beside a number. It also knows the short signs, and the S/
// of Peru.
func isCurrencyOfAmount(text string) bool {
	return IsCurrency(text) || shortSigns.Has(text) || threeDecimalSigns.Has(text) || text == "S/"
}

// HasThreeDecimals reports whether a text is the code or sign of a currency that is divided into thousandths.
func HasThreeDecimals(text string) bool {
	unit, err := currency.ParseISO(text)
	if err != nil {
		return threeDecimalSigns.Has(text)
	}
	decimals, _ := currency.Standard.Rounding(unit)
	return decimals == 3
}

// isHundredth reports whether a text stands for pence or cents. Its p is Latin, and the rouble's р is Cyrillic.
func isHundredth(text string) bool { return text == "p" || text == "¢" }

// currencyName is how an amount names its currency: by a symbol such as €, by a code such as EUR, or by neither.
type currencyName struct{ symbol, code string }

func currencyNameIn(text string) currencyName {
	if unit, err := currency.ParseISO(text); err == nil {
		return currencyName{code: unit.String()}
	}
	// NFKC makes the wide ＄ of East Asian text the usual one.
	for _, r := range norm.NFKC.String(text) {
		if unicode.Is(unicode.Sc, r) {
			return currencyName{symbol: string(r)}
		}
	}
	return currencyName{}
}

// Currencies notices amounts in different currencies. It compares symbols with symbols and codes with codes, since $
// may stand for many codes.
type Currencies struct {
	first currencyName
	// Mixed is nil, or has the first two that differ.
	Mixed []string
}

func (c *Currencies) see(name currencyName) {
	if name != (currencyName{}) && c.Mixed == nil {
		c.compare(&c.first.symbol, name.symbol)
		c.compare(&c.first.code, name.code)
	}
}

func (c *Currencies) compare(first *string, next string) {
	switch {
	case *first == "":
		*first = next
	case next != "" && next != *first:
		c.Mixed = []string{*first, next}
	}
}
