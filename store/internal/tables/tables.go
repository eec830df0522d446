package tables

// All lists the five tables.
var All = []*Table{Flavors, Sales, Diary, Pages, Visits}

// Flavors is the catalogue of what top-flavors ranks.
var Flavors = &Table{Name: "flavors", Row: "flavor", Fields: []Field{
	{Name: "name", Column: "name", Type: Name, Role: What, Kind: "flavor"},
}}

// Sales is the log behind top-flavors.
var Sales = &Table{Name: "sales", Row: "sale", Catalogue: Flavors, Fields: []Field{
	{Name: "kiosk", Column: "kiosk", Type: Name, Role: Who, Kind: "kiosk"},
	{Name: "flavor", Column: "flavor", Type: Name, Role: What, Kind: "flavor"},
	{Name: "scoops", Column: "scoops", Type: Scoops, Role: HowMuch},
	date,
	timeOfDay,
	{Name: "receipt", Column: "receipt", Type: FreeText, Role: Reference, Optional: true},
	{Name: "revenue", Column: "cents", Type: Number, Role: Detail, Optional: true},
}}

// Diary is the log behind above-average.
var Diary = &Table{Name: "diary", Row: "workout", Fields: []Field{
	{Name: "runner", Column: "runner", Type: Name, Role: Who, Kind: "runner"},
	{Name: "type", Column: "type", Type: Name, Role: What, Kind: "type"},
	{Name: "distance", Column: "distance", Type: Number, Role: HowMuch},
	date,
	timeOfDay,
	{Name: "activity_id", Column: "activity_id", Type: FreeText, Role: Reference, Optional: true},
	{Name: "duration", Column: "seconds", Type: Number, Role: Detail, Optional: true},
}}

// Pages is the catalogue of the titles that top-bigram splits into words.
var Pages = &Table{Name: "pages", Row: "page", Fields: []Field{
	pageCode,
	{Name: "title", Column: "title", Type: FreeText, Role: Detail},
}}

// Visits is the log behind top-bigram.
var Visits = &Table{Name: "visits", Row: "visit", Catalogue: Pages, Fields: []Field{
	pageCode,
	{Name: "visit_id", Column: "visit_id", Type: FreeText, Role: Reference, Optional: true},
	{Name: "views", Column: "views", Type: Number, Role: HowMuch, Optional: true},
	date,
	timeOfDay,
}}

// These fields stand in more than one table.
var (
	pageCode  = Field{Name: "page_code", Column: "page_code", Type: Page, Role: What}
	date      = Field{Name: "date", Column: "date", Type: Day, Role: When, Optional: true}
	timeOfDay = Field{Name: "time", Column: "time", Type: Clock, Role: TimeOfDay, Optional: true}
)
