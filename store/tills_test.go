package store_test

import "testing"

// shapeCase is a file, the rows that it gives, and part of its warning if it has one.
type shapeCase struct {
	name, text string
	options    options
	want       []string
	warning    string
}

func checkShapes(t *testing.T, table, columns string, cases []shapeCase) {
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			f := inMemory(t)
			wantWarning(t, f.loadWith(table, "", c.text, c.options), c.warning)
			f.expect("SELECT "+columns+" FROM "+table+" ORDER BY id", c.want...)
		})
	}
}

func TestWhichMoneyIsRevenue(t *testing.T) {
	t.Parallel()
	checkShapes(t, "sales", "cents", []shapeCase{
		{
			name: "net before a total", text: "kiosk,flavor,qty,Gross Sales,Total,Net Sales\nP,Mint,2,7.00,7.70,6.50\n",
			want: list("650"),
		},
		{
			name: "a total before gross", text: "kiosk,flavor,qty,Gross Sales,Total\nP,Mint,2,7.00,7.70\n",
			want: list("770"),
		},
		{
			name: "a price after its discount",
			text: "kiosk,flavor,qty,Price (EUR),Final price (EUR)\nP,Mint,1,3.50,3.00\n", want: list("300"),
		},
		{
			name: "a price for each", text: "kiosk,flavor,qty,Unit Price\nP,Mint,3,1.15\nP,Mint,-1,1.15\n",
			want: list("345", "-115"),
		},
		{
			name: "a price that is the row's", want: list("700", "350", "1050", "800", "400"),
			text: "kiosk,flavor,qty,Price\nP,Mint,2,7.00\nP,Mint,1,3.50\nP,Mint,3,10.50\nP,Lime,2,8.00\n" +
				"P,Lime,1,4.00\n",
		},
		{
			name: "one pair in proportion", text: "kiosk,flavor,qty,Price\nP,Mint,1,2.00\nP,Mint,2,4.00\n",
			want: list("200", "400"),
		},
		{
			name: "in proportion by chance", want: list("200", "800", "300", "600"),
			text: "kiosk,flavor,qty,Price\nP,Mint,1,2.00\nP,Mint,2,4.00\nP,Lime,1,3.00\nP,Lime,2,3.00\n",
		},
		{
			name: "a net price that is an item's", text: "kiosk,flavor,qty,Net Price\nP,Mint,1,2.00\nP,Mint,2,2.00\n",
			want: list("200", "400"),
		},
		{
			name: "a net price that is the row's", text: "kiosk,flavor,qty,Net Price\nP,Mint,1,2.00\nP,Mint,2,4.00\n",
			want: list("200", "400"),
		},
		{
			name: "named as the order's", text: "kiosk,flavor,qty,Order Total,Price\nP,Mint,2,11.00,3.50\n",
			want: list("700"),
		},
		{
			name: "repeated on an order's lines", want: list("700", "400", "400"),
			text: "Receipt,kiosk,flavor,qty,Price,Total\nA7,P,Mint,2,3.50,11.00\nA7,P,Lime,1,4.00,11.00\n" +
				"A9,P,Lime,1,4.00,4.00\n",
		},
		{
			name: "on an order's first line alone", want: list("", "", ""), warning: "holds each order's total",
			text: "Receipt,kiosk,flavor,qty,Total\nA7,P,Mint,2,11.00\nA7,P,Lime,1,\nA9,P,Lime,1,4.00\n",
		},
		{
			name: "by a flag", options: options{Map: list("revenue=Gross Sales")}, want: list("700"),
			text: "kiosk,flavor,qty,Gross Sales,Net Sales\nP,Mint,2,7.00,6.50\n",
		},
		{
			name: "a later row proves the mark", text: "kiosk;flavor;qty;Total\nP;Mint;1;1.200\nP;Lime;1;2,50 €\n",
			want: list("120000", "250"),
		},
		{
			name: "unreadable", text: "kiosk,flavor,qty,Total\nP,Mint,1,$2.50\nP,Lime,1,free\n", want: list("250", ""),
			warning: `"free"`,
		},
	})
}

func TestRefundsAndHeadings(t *testing.T) {
	t.Parallel()
	const orders = "Status,Type,kiosk,flavor,qty,Total\nPaid,Sale,P,Mint,5,10.00\nRefunded,Sale,P,Mint,2,4.00\n"
	checkShapes(t, "sales", "flavor, scoops, cents", []shapeCase{
		{name: "a refunded sale", text: orders, want: list("Mint|5|1000")},
		{
			name: "with its refund", text: orders + "Paid,Refund,P,Mint,2,4.00\n",
			want: list("Mint|5|1000", "Mint|2|400", "Mint|-2|-400"),
		},
		{name: "a cancelled refund", text: orders + "Cancelled,Refund,P,Mint,1,2.00\n", want: list("Mint|5|1000")},
		{
			name: "items refunded", text: "kiosk,flavor,Items sold,Items refunded\nP,Mint,10,2\nP,Lime,5,0\n",
			want: list("Mint|8|", "Lime|5|"),
		},
		{
			name: "already net", text: "kiosk,flavor,Net quantity,Items refunded\nP,Mint,8,2\n",
			options: options{Map: list("scoops=Net quantity")}, want: list("Mint|8|"),
		},
		{
			name: "a count under Refunded", text: "kiosk,flavor,qty,Refunded\nP,Mint,10,2\nP,Lime,5,0\n",
			want: list("Mint|8|", "Lime|5|"),
		},
		{
			name: "money under Refunded", text: "kiosk,flavor,qty,Refunded\nP,Mint,10,2.50\nP,Lime,5,0\n",
			want: list("Mint|10|", "Lime|5|"),
		},
		{
			name: "unlabelled headings", want: list("Mint|3|", "Lime|4|", "Cola|2|", "Tea|1|"), warning: "skipped",
			text: "kiosk,Group,flavor,qty\nP,,Ices,7\nP,Ices,Mint,3\nP,Ices,Lime,4\nP,,Drinks,3\n" +
				"P,Drinks,Cola,2\nP,Drinks,Tea,1\n",
		},
		{
			name: "a flavor that equals a sum", want: list("Plum|7|", "Mint|3|", "Lime|4|"),
			text: "kiosk,Group,flavor,qty\nP,,Plum,7\nP,Ices,Mint,3\nP,Ices,Lime,4\n",
		},
	})
}

func TestSeveralSalesInARow(t *testing.T) {
	t.Parallel()
	const sheet = "Date,Stall,Mint,Lime,Plum,Takings\n" +
		"2026-03-01,Gate,2,,1,10.00\n2026-03-02,Gate,,,,\n2026-03-03,Gate,0,4,,8.00\n"
	checkShapes(t, "sales", "flavor, scoops, cents", []shapeCase{
		{
			name: "across", text: sheet, options: options{Across: "Mint..Plum"},
			want: list("Mint|2|", "Plum|1|", "Mint|0|", "Lime|4|"), warning: "--map revenue=Takings",
		},
		{
			name: "across, with money", text: sheet,
			options: options{Across: "Mint..Plum", Map: list("revenue=Takings")},
			want:    list("Mint|2|667", "Plum|1|333", "Mint|0|0", "Lime|4|800"),
		},
		{
			name: "split", text: "kiosk,flavor,qty,Total\nP,\"Mint, Lime,Plum,\",2,5.00\nP,\"Mint,Lime\",-1,-2.51\n",
			options: options{Split: ","},
			want:    list("Mint|2|168", "Lime|2|166", "Plum|2|166", "Mint|-1|-126", "Lime|-1|-125"),
		},
	})
	_, err := inMemory(t).try("sales", "", sheet, options{})
	wantError(t, err, nil, "--across Mint..Plum")
}
