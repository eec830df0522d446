package notation

import (
	"time"

	"github.com/tally/tally/store/internal/cell"
)

// A date may be written as one number. The count of its digits before any fraction tells which kind it is.
const (
	serialDigits      = len("46082")
	compactDayDigits  = len("20260301")
	compactTimeDigits = len("20260301233000")
	// Unix time has had ten digits since 2001, and had nine before.
	unixDigits      = 10
	oldUnixDigits   = 9
	unixMilliDigits = 13
	unixMicroDigits = 16
	unixNanoDigits  = 19
)

// readNumericDate reads a date that is one number. It returns a Moment with no Day for any other cell.
func readNumericDate(b []byte, from1904 bool) Moment {
	fraction := skipDigits(b)
	whole := b[:len(b)-len(fraction)]
	if len(whole) == unixNanoDigits {
		// That is too long for Digits, and the last places are far below a second.
		whole = whole[:unixMicroDigits]
	}
	n, isNumber := cell.Digits(whole)
	if !isNumber || whole[0] == '0' || !isFractionOrEmpty(fraction) {
		return Moment{}
	}
	switch len(whole) {
	case serialDigits:
		return serialDate(b, n, fraction, from1904)
	case compactDayDigits:
		return compactDay(n)
	case compactTimeDigits:
		return compactTime(whole)
	case oldUnixDigits, unixDigits:
		return inUTC(time.Unix(n, 0))
	case unixMilliDigits:
		return inUTC(time.UnixMilli(n))
	case unixMicroDigits:
		return inUTC(time.UnixMicro(n))
	}
	return Moment{}
}

func isFractionOrEmpty(b []byte) bool {
	if len(b) == 0 {
		return true
	}
	return isDecimalMark(b[0]) && len(skipDigits(b[1:])) == 0
}

// serialDate reads a spreadsheet's count of days, which b holds as whole days and a fraction. Only one with a fraction
// has a time.
func serialDate(b []byte, wholeDays int64, fraction []byte, from1904 bool) Moment {
	if len(fraction) == 0 {
		return Moment{Day: momentOf(SerialTime(float64(wholeDays), from1904)).Day}
	}
	days, _ := cell.ParseDecimal(b, fraction[0])
	return momentOf(SerialTime(days.Float(), from1904))
}

// A number of eight digits is a date only in these years. Any other is more likely to be an id.
const firstCompactYear, lastCompactYear = 1900, 2199

// compactDay reads the number YYYYMMDD.
func compactDay(n int64) Moment {
	year, month, day := cell.Day(n).Date()
	if year < firstCompactYear || year > lastCompactYear {
		return Moment{}
	}
	return Moment{Day: cell.NewDay(year, month, day)}
}

// compactTime reads YYYYMMDDHHMMSS.
func compactTime(b []byte) Moment {
	t, err := time.Parse("20060102150405", string(b))
	if err != nil {
		return Moment{}
	}
	return momentOf(t)
}

// inUTC returns an instant as a Moment with the offset 0.
func inUTC(t time.Time) Moment {
	m := momentOf(t.UTC())
	m.HasOffset = true
	return m
}
