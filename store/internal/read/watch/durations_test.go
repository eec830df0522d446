package watch_test

import (
	"testing"

	"github.com/tally/tally/store/api"
	"github.com/tally/tally/store/internal/read/readtest"
	"github.com/tally/tally/store/internal/tables"
)

func TestDurationsThatFitTheirDistance(t *testing.T) {
	const (
		run         = "runner,type,distance,duration|a,Run,"
		noneStored  = "no duration is stored"
		likeMinutes = "looks like minutes"
	)
	readtest.Check(t, tables.Diary, "duration", []readtest.Case{
		{Name: "40 m/s", Text: run + "4000,100", Want: "100"},
		{Name: "faster", Text: run + "4001,100", Want: "NULL", Says: noneStored},
		{Name: "faster, as MM:SS", Text: run + "4001,1:40", Want: "NULL", Says: noneStored},
		{Name: "faster, as H:MM:SS", Text: run + "4001,0:01:40", Want: "100"},
		{Name: "a slow day", Text: run + "1,86400", Want: "86400"},
		{Name: "longer", Text: run + "1,86401", Want: "NULL", Says: noneStored},
		{Name: "50 s/m", Text: run + "2000,100000", Want: "100000"},
		{Name: "slower", Text: run + "2000,100001", Want: "NULL", Says: noneStored},
		{Name: "four slow hours", Text: run + "1,4:00:00", Want: "14400"},
		{Name: "a minute more", Text: run + "1,4:01:00", Want: "NULL", Says: likeMinutes},
		{Name: "with seconds", Text: run + "1,4:01:01", Want: "14461"},
		{Name: "5 s/m", Text: run + "3600,5:00:00", Want: "18000"},
		{Name: "a metre less", Text: run + "3599,5:00:00", Want: "NULL", Says: likeMinutes},
		{Name: "half misfit", Text: run + "5000,27|a,Run,5000,1600", Want: "NULL 1600", Says: "does not fit"},
		{
			Name: "most misfit", Text: run + "5000,27|a,Run,5000,28|a,Run,5000,1600",
			Want: "NULL NULL NULL", Says: noneStored,
		},
	})
}

func TestTimeBeforeThreeIsADuration(t *testing.T) {
	const run = "runner,type,distance,date,time|a,Run,20000,2026-03-01,"
	readtest.Check(t, tables.Diary, "duration", []readtest.Case{
		{Name: "before", Text: run + "02:59:59", Want: "10799"},
		{Name: "at three", Text: run + "03:00:00", Want: "NULL"},
	})
}

func TestHeadersThatSayHowADurationIsWritten(t *testing.T) {
	const header, run = "runner,type,distance,date,", "|a,Run,5000,2026-03-01,"
	readtest.Check(t, tables.Diary, "duration", []readtest.Case{
		{Name: "minutes and seconds", Text: header + "time_mmss" + run + "22:30", Want: "1350"},
		{Name: "a timer", Text: header + "Time,Elapsed Time" + run + "0:25:00,0:40:00", Want: "1500"},
		{Name: "no timer", Text: header + "Time,Elapsed Time" + run + "2:25:00,0:40:00", Want: "2400"},
		{Name: "in two columns", Text: header + "min,secs_only" + run + "22,30", Want: "1350"},
	})
}

func TestDurationUnit(t *testing.T) {
	const run = "runner,type,distance,duration|a,Run,5000,"
	in := func(unit string) api.LoadOptions { return api.LoadOptions{DurationUnit: unit} }
	readtest.Check(t, tables.Diary, "duration", []readtest.Case{
		{Name: "minutes", Text: run + "27.5", Flags: in("min"), Want: "1650"},
		{Name: "milliseconds", Text: run + "1650000", Flags: in("ms"), Want: "1650"},
		{Name: "hours and minutes", Text: run + "1:05", Flags: in("h"), Want: "3900"},
		{Name: "the header's", Text: "runner,type,distance,Time (s)|a,Run,5000,1650", Flags: in("h"), Want: "1650"},
		{Name: "likely minutes", Text: run + "27", Want: "NULL", Says: "add --duration-unit min"},
		{Name: "likely milliseconds", Text: run + "1650000", Want: "NULL", Says: "add --duration-unit ms"},
		{Name: "likely hours", Text: run + "0.6", Want: "NULL", Says: "add --duration-unit h"},
		{Name: "likely H:MM", Text: run + "0:35", Want: "NULL", Says: "add --duration-unit h"},
	})
}

func TestARunOfOver300KilometresGetsAWarning(t *testing.T) {
	const header = "runner,type,km|a,"
	readtest.Check(t, tables.Diary, "distance", []readtest.Case{
		{Name: "300", Text: header + "Run,300", Want: "300000"},
		{Name: "more", Text: header + "Run,300.01", Want: "300010", Says: "read 300.01 km on foot"},
		{Name: "a long race", Text: header + "Trail Run,450", Want: "450000", Says: "over 300 km"},
		{Name: "a ride", Text: header + "Ride,400", Want: "400000"},
	})
}
