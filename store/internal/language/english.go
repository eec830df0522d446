package language

var english = &language{
	core: map[Field]Headers{
		Kiosk: {
			Aliases: "kiosk name, shop, shop name, store, store name, store location, branch, branch name, outlet, outlet name, " +
				"stand, stall",
			Weak: "location, location name, site, venue, kiosk id, shop id, store id, branch id, kiosk no, shop no, store no, " +
				"store number",
		},
		Product: {
			Aliases: "flavour, flavor name, flavour name, product, product name, product line, item, item name, lineitem name, " +
				"menu item",
		},
		SoldProduct: {
			Aliases: "ice cream",
			Weak:    "name, description, item description, product title, product detail, article",
		},
		ListedProduct: {Aliases: "flavor, flavors, flavours", Weak: "names, products, items, description, title"},
		Quantity: {
			Aliases: "scoop, scoops sold, quantity, qty, quantity sold, qty sold, item quantity, item qty, product quantity, " +
				"lineitem quantity, order quantity, quantity ordered, transaction qty, units sold, items sold",
			Weak: "count, units, sold, pieces, pcs, net quantity",
		},
		Runner: {
			Aliases: "runner name, athlete, athlete name, member, member name, participant",
			Weak:    "name, full name, person, user, user name",
		},
		Activity: {
			Preferred: "activity type",
			Aliases:   "workout type, sport, sport type, exercise type, run type, training type, discipline",
			Weak:      "activity, workout, exercise, kind",
		},
		Distance: {
			Aliases: "dist, total distance",
			Weak:    "length, km, kilometres, kilometers, miles, metres, meters, yards",
		},
		Page: {
			Aliases: "url, page url, full page url, address, page address, path, page path, url path, uri, request uri, " +
				"cs-uri-stem, page location, page path and screen class, page path query string, " +
				"page path query string and screen class",
			Weak: "page, top pages, landing page, page id, code, link, permalink, slug",
		},
		Title: {
			Aliases: "title 1, page title, meta title, title tag, page title and screen name, page title and screen class",
			Weak:    "name, page name",
		},
		Visit: {Aliases: "visit, visit no, hit id, request id", Weak: "id"},
		Views: {
			Aliases: "page views, screen page views, view count, total views, number of views",
			Weak:    "hits, count, unique pageviews, visits, requests, sessions, clicks",
		},
		Date: {
			Aliases: "date time, timestamp, sale date, sales date, order date, invoice date, transaction date, purchase date, " +
				"business date, date of sale, date sold, sold at, sold on, activity date, workout date, start date, " +
				"visit date, receipt date, bill date, event date, run date, visited at",
			Weak: "day, time, when, ts, created, created at, start, start time, started at, start date local, time local, " +
				"transaction time, date hour",
		},
	},
	headers: map[Field]Headers{
		Activity: {Preferred: "workout activity type"},
		Page:     {Aliases: "request path", Weak: "landing page query string"},
		Views:    {Weak: "url clicks"},
		Date:     {Weak: "start time local, start local, time iso8601"},
	},
	months: "january, february, march, april, may, june, july, august, september, october, november, december",
	lists: map[Topic]string{
		weekdays:    "monday, tuesday, wednesday, thursday, friday, saturday, sunday",
		dateFillers: "t, at, of, st, nd, rd, th",
		DateClues:   "date",
		ViewClues:   "views, visitors, users",
		IDClues:     "id, no, number, uuid, invoice, receipt, order, transaction, ticket",
		OtherDates:  "birth, born, dob, expir, best before, use by, joined, since, modified, updated, published, crawled",
		OtherNumbers: "id, no, number, index, rank, position, status, code, bytes, size, length, port, ms, seconds, time, duration, " +
			"year, month, week, day, hour, age, grade, depth, width, height, version, user, session",
		Metres:      "m, meter, meters, metre, metres",
		Kilometres:  "km, kms, kilometer, kilometers, kilometre, kilometres",
		Miles:       "mi, mile, miles",
		Yards:       "yd, yds, yard, yards",
		Pieces:      "pcs",
		UnitLeads:   "in",
		UnitHeaders: "unit, units",
		Swims:       "swim, pool",
		Tracks:      "track",
		Rides:       "ride, cycl, bik",
		OnFoot:      "run, walk, hik, jog, trail",
		FeedHeaders: "start date local, kudos count, resource state, upload id",
		TitleWords: "morning, lunch, afternoon, evening, night, easy, long, tempo, recovery, indoor, treadmill, run, running, " +
			"ride, cycling, walk, walking, swim, hike, workout, intervals, commute",

		Totals:     "total, totals, grand total, subtotal, subtotals, sub-total, sum",
		TotalLinks: "for, of, all, sales, sold, items, qty, quantity, units, amount, count, net",
		Voids:      "void, voided, cancelled, canceled",
		Refunds:    "refund, refunded, return, returned",
		Yes:        "true, yes, y, t, x",
		StatusHeaders: "status, state, type, kind, action, event, event type, line type, line status, item status, order status, " +
			"order type, sale type, sale status, receipt type, receipt status, transaction type, transaction status, payment status",
		OrderStatusHeaders: "financial status",
	},
}
