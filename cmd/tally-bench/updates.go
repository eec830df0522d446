package main

import (
	"fmt"
	"os"
	"path/filepath"
	"time"
)

// updates times a first load of a year's daily files and of ten years', by load and
// by update in each mode, and then an update that finds nothing new.
func updates(b *bench) error {
	many := min(3650, max(b.rows/100, 10))
	perDay := max(b.rows/many/10, 1)
	sizes := []int{many / 10, many}
	for _, days := range sizes {
		if err := b.writeDailyFiles(days, perDay); err != nil {
			return err
		}
	}
	for _, mode := range []string{"plain", "merge", "refresh"} {
		var loading, updating []entrant
		for _, days := range sizes {
			load, update, err := b.dailyCommands(dailyFolder(days, perDay), mode)
			if err != nil {
				return err
			}
			e := entrant{
				name: fmt.Sprintf("%d new files", days), command: load, before: b.removing("update.db"),
				// Each folder ends with the same days.
				answer: b.tallyOn("update.db", "sql", "--format", "answer", sumSales+" WHERE date > '"+dayAt(-many/10)+"'"),
			}
			loading = append(loading, e)
			e.command = update
			updating = append(updating, e)
		}
		again := updating[1]
		again.name, again.before = fmt.Sprintf("%d unchanged files", many), nil
		title := fmt.Sprintf(" daily files of %d sales, %s", perDay, mode)
		if err := b.race("Load"+title, b.runs, loading...); err != nil {
			return err
		}
		if err := b.race("Update from"+title, b.runs, append(updating, again)...); err != nil {
			return err
		}
	}
	return nil
}

// dailyCommands returns the two commands that take in a folder's files, and writes the second's configuration.
func (b *bench) dailyCommands(folder, mode string) (load, update []string, err error) {
	config := folder + "-" + mode + ".toml"
	load, update = b.tallyOn("update.db", "load", "sales", folder+"/*.csv"), b.tallyOn("update.db", "update", "--config", config)
	text := fmt.Sprintf("[[source]]\nname = \"tills\"\ntable = \"sales\"\nfiles = \"%s/*.csv\"\n", folder)
	if mode != "plain" {
		load, text = append(load, "--"+mode), text+mode+" = true\n"
	}
	return load, update, os.WriteFile(b.path(config), []byte(text), 0o666)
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
