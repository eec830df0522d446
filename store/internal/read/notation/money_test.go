package notation_test

import (
	"fmt"
	"testing"

	"github.com/tally/tally/store/internal/cell"
	"github.com/tally/tally/store/internal/read/notation"
)

func TestCents(t *testing.T) {
	for text, want := range map[string]string{
		"$1,200.00":         "120000",
		"-$2.50":            "-250",
		"(2.50)":            "-250",
		"2.50-":             "-250",
		"1.000,00 €":        "100000",
		"CHF 1'200.50":      "120050",
		"1 200 ₽":           "120000",
		"150 р.":            "15000",
		"5,-":               "500",
		"$ -":               "0",
		"3.4999999999":      "350",
		"0.125":             "13",
		"50p":               "50",
		"-50p":              "-50",
		"75 ¢":              "75",
		"12.500":            "1250000",
		"12.500 EUR":        "1250000",
		"12,500 IQD":        "1250000",
		"12.500 KWD":        "1250",
		"KD 12.500":         "1250",
		"12,500 DT":         "1250",
		"12.500 د.ك.\u200f": "1250",
		"BHD 1,250.500":     "125050",
		"₹1,23,456.00":      "12345600",
		"12,34,56,789":      "12345678900",
		"123,45,678":        "none",
		"1,234,56,789":      "none",
		"01,23,456":         "none",
		",23,456":           "none",
		"1.23.456":          "none",
		"Rs. 500/-":         "50000",
		"450円":              "45000",
		"4,500원":            "450000",
		"12,50 $ CA":        "1250",
		"S/. 12.50":         "1250",
		"2.50 €-":           "-250",
		"450個":              "none",
		"1.50p":             "none",
		"£1p":               "none",
		"1.2k":              "none",
		"10%":               "none",
		"10000000000":       "1000000000000",
		"10000000000.01":    "none",
		"20000000000":       "none",
	} {
		money := notation.Money{Numbers: notation.Numbers{Grouped: true}}
		amount, err := money.Read(1, []byte(text), false)
		got := "none"
		if cents, fits := notation.Cents(amount, 1); err == nil && fits {
			got = fmt.Sprint(cents)
		}
		if got != want {
			t.Errorf("%q is %s cents, want %s", text, got, want)
		}
	}
}

func TestOnlyAShortCellShowsADecimalMark(t *testing.T) {
	for length, want := range map[int]notation.Reading{29: notation.Comma, 30: notation.Undecided} {
		amount := fmt.Appendf(nil, "€%*s", length-len("€"), "2,50")
		if got := notation.MarkShownBy([][]byte{[]byte("Mint, large"), amount}); got != want {
			t.Errorf("%q shows %v, want %v", amount, got, want)
		}
	}
}

func FuzzMoney(f *testing.F) {
	for _, seed := range []string{"$1,200.00", "(2.50)", "1 200 ₽", "5,-", "50p", "1001.0"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		amount, err := new(notation.Money).Read(1, cell.Trim([]byte(text)), false)
		if err != nil {
			return
		}
		sale, fits := notation.Cents(amount, 1)
		refund, _ := notation.Cents(amount, -1)
		if fits && refund != -sale {
			t.Errorf("%q is %d cents, and its refund %d", text, sale, refund)
		}
	})
}
