package main

import (
	"fmt"
	"strings"
	"time"
)

// monthsAndKiosks is the accountant's grid of revenue, with its totals. DuckDB reads the sales only once.
func monthsAndKiosks() report {
	var labels, sums []string
	for month := time.January; month <= time.December; month++ {
		labels = append(labels, fmt.Sprintf("2025-%02d", month))
		sums = append(sums, fmt.Sprintf("coalesce(sum(revenue) FILTER (month = %d), 0)", month))
	}
	return report{
		title: "kiosk-revenue, a grid of months",
		args:  []string{"kiosk-revenue", "--by", "month", "--pivot", "--format", "csv"},
		sql: `
		SELECT 'kiosk,` + strings.Join(labels, ",") + `,total';
		SELECT coalesce(kiosk, 'Total'), ` + strings.Join(sums, ", ") + `, sum(revenue)
		FROM (SELECT kiosk, month(date) AS month, sum(revenue) AS revenue FROM sales WHERE %s GROUP BY ALL)
		GROUP BY ROLLUP (kiosk) ORDER BY grouping(kiosk), sum(revenue) DESC, kiosk`,
	}
}
