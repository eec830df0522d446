package language

var german = &language{
	headers: map[Field]Headers{
		Kiosk: {Aliases: "filiale, laden, geschäft, verkaufsstelle, eisdiele", Weak: "standort"},
		Product: {
			Aliases: "sorte, eissorte, geschmack, produkt, produktname, artikelname, artikelbezeichnung",
		},
		SoldProduct:   {Weak: "artikel, bezeichnung"},
		ListedProduct: {Aliases: "sorten, eissorten", Weak: "artikel, bezeichnung, produkte"},
		Quantity:      {Aliases: "menge, anzahl, kugeln, stückzahl, verkaufte menge", Weak: "stück, verkauft"},
		Runner:        {Aliases: "läufer, läuferin, sportler, athlet, mitglied, teilnehmer"},
		Activity: {
			Preferred: "aktivitätstyp, aktivitätsart, aktivitaetstyp",
			Aliases:   "sportart, trainingsart, typ",
			Weak:      "art, aktivität",
		},
		Distance: {Aliases: "distanz, entfernung", Weak: "strecke"},
		Page: {
			Aliases: "seitenpfad, seitenpfad und bildschirmklasse, die häufigsten seiten, häufigste seiten, adresse, pfad",
			Weak:    "seite, landingpage, zielseite",
		},
		Title: {Aliases: "titel, titel 1, seitentitel, seitentitel und bildschirmklasse"},
		Views: {
			Aliases: "aufrufe, seitenaufrufe, seitenansichten",
			Weak:    "klicks, zugriffe, besuche, sitzungen, anzahl",
		},
		Date: {
			Aliases: "datum, aktivitätsdatum, verkaufsdatum, bestelldatum, belegdatum, rechnungsdatum, startdatum, datum uhrzeit, " +
				"datum und uhrzeit, zeitstempel",
			Weak: "tag, zeit, zeitpunkt, startzeit",
		},
	},
	months: "januar jänner, februar, märz maerz mrz, april, mai, juni, juli, august, september, oktober, november, " +
		"dezember",
	lists: map[Topic]string{
		weekdays:     "montag, dienstag, mittwoch, donnerstag, freitag, samstag, sonntag",
		dateFillers:  "den, um, uhr, mo, di, mi, do, fr, sa, so",
		DateClues:    "datum",
		ViewClues:    "aufrufe, besucher, nutzer",
		OtherDates:   "geburt, haltbar",
		OtherNumbers: "nr, nummer, statuscode, größe, dauer, jahr",
		Metres:       "metern",
		Kilometres:   "kilometern",
		Miles:        "meile, meilen",
		Pieces:       "stk, stück",
		UnitHeaders:  "einheit",
		Swims:        "schwimm",
		Tracks:       "bahn",
		Rides:        "rad",
		OnFoot:       "lauf, gehen, wander",
		TitleWords:   "lauf, radfahrt, spaziergang, am, morgen, mittag, nachmittag, abend, morgenlauf, mittagslauf, abendlauf",

		Totals:        "summe, gesamt, gesamtsumme, zwischensumme, gesamtergebnis, insgesamt",
		TotalLinks:    "für, aller",
		Voids:         "storno, storniert",
		Refunds:       "retoure, rückgabe, erstattung, rückerstattung, erstattet",
		Yes:           "ja, j, wahr",
		StatusHeaders: "typ, art, vorgang, belegart, belegtyp, buchungsart, transaktionstyp",
	},
}
