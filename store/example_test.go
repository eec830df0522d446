package store_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/tally/tally/store"
)

func Example() {
	ctx := context.Background()
	db := store.NewInMemory() // or store.New("tally.db", time.Minute)
	defer db.Close()

	till := strings.NewReader("Shop,Product,Qty\nPark,Mint,3\nPier,Lemon,5\npark,MINT,4\n")
	if _, err := db.Load(ctx, "sales", []store.Source{{Name: "till", Reader: till}}, store.LoadOptions{}); err != nil {
		log.Panic(err)
	}

	err := db.Read(ctx, func(r *store.Reader) error {
		report, err := r.Report(store.TopFlavors, store.Selection{Names: []string{"Park"}})
		if err != nil {
			return err
		}
		result, err := r.Query(report.Statement)
		if err != nil {
			return err
		}
		fmt.Println(result.Columns)
		for row, err := range result.Rows {
			if err != nil {
				return err
			}
			fmt.Println(row)
		}
		return nil
	})
	if err != nil {
		log.Panic(err)
	}
	// Output:
	// [rank flavor scoops]
	// [1 Mint 7]
	// [2 Lemon 0]
}
