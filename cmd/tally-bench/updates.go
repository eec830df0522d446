package main

import (
	"fmt"
	"os"
	"path/filepath"
	"time"
)

// updates times a first update of a year's daily files and of ten years', and then one that finds nothing new.
func updates(b *bench) error {
	many := min(3650, max(b.rows/100, 10))
	perDay := max(b.rows/many/10, 1)
	for _, days := range []int{many / 10, many} {
		if err := b.writeDailyFiles(days, perDay); err != nil {
			return err
		}
	}
	for _, keys := range []struct{ name, text string }{{"plain", ""}, {"merge", "merge = true\n"}, {"refresh", "refresh = true\n"}} {
		var entrants []entrant
		for _, days := range []int{many / 10, many} {
			config := fmt.Sprintf("%s-%d.toml", keys.name, days)
			text := fmt.Sprintf("[[source]]\nname = \"tills\"\ntable = \"sales\"\nfiles = \"%s/*.csv\"\n%s", dailyFolder(days, perDay), keys.text)
			if err := os.WriteFile(b.path(config), []byte(text), 0o666); err != nil {
				return err
			}
			entrants = append(entrants, entrant{
				name: fmt.Sprintf("%d new files", days), before: b.removing("update.db"),
				command: b.tallyOn("update.db", "update", "--config", config),
				// Each folder ends with the same days.
				answer: b.tallyOn("update.db", "sql", "--format", "answer", sumSales+" WHERE date > '"+dayAt(-many/10)+"'"),
			})
		}
		again := entrants[1]
		again.name, again.before = fmt.Sprintf("%d unchanged files", many), nil
		if err := b.race(fmt.Sprintf("Update from daily files of %d sales, %s", perDay, keys.name), b.runs, append(entrants, again)...); err != nil {
			return err
		}
	}
	return nil
}

// tillRoll returns a day's sales at a small chain, with times and receipt numbers.
func tillRoll(offset, sales int) []byte {
	const kioskCount, flavorCount, firstReceipt = 10, 30, 10_000_000
	text, random := []byte("date,receipt,kiosk,flavor,scoops\n"), seeded(dayAt(offset))
	for i := range sales {
		minute := 10*60 + i*8*60/sales
		text = fmt.Appendf(text, "%s %02d:%02d,%d,kiosk%d,flavor%d,%d\n", dayAt(offset), minute/60, minute%60,
			firstReceipt+offset*sales+i, random.IntN(kioskCount), random.IntN(flavorCount), 1+random.IntN(3))
	}
	return text
}

func dailyFolder(days, perDay int) string { return fmt.Sprintf("daily-%dx%d", days, perDay) }

// writeDailyFiles writes a file for each day, dated that day: update reads a file again while it is only seconds old.
func (b *bench) writeDailyFiles(days, perDay int) error {
	folder := b.path(dailyFolder(days, perDay))
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	for offset := 1 - days; offset <= 0; offset++ {
		path := filepath.Join(folder, dayAt(offset)+".csv")
		if err := os.WriteFile(path, tillRoll(offset, perDay), 0o666); err != nil {
			return err
		}
		written, _ := time.Parse(time.DateOnly, dayAt(offset))
		if err := os.Chtimes(path, written, written); err != nil {
			return err
		}
	}
	return nil
}
