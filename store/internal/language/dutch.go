package language

var dutch = &language{
	headers: map[Field]Headers{
		Kiosk:         {Aliases: "winkel, filiaal, vestiging, verkooppunt, ijssalon", Weak: "locatie"},
		Product:       {Aliases: "smaak, productnaam, artikelnaam"},
		SoldProduct:   {Weak: "artikel, omschrijving, naam"},
		ListedProduct: {Aliases: "smaken", Weak: "producten, naam"},
		Quantity:      {Aliases: "aantal, hoeveelheid, bolletjes, aantal verkocht", Weak: "stuks"},
		Runner:        {Aliases: "loper, hardloper, sporter, atleet, deelnemer", Weak: "naam, lid"},
		Activity: {
			Preferred: "activiteittype, activiteitstype, type activiteit",
			Aliases:   "soort activiteit",
			Weak:      "activiteit, soort",
		},
		Distance: {Aliases: "afstand"},
		Page: {
			Aliases: "paginapad, paginapad en schermklasse, toppagina's, populairste pagina's, adres",
			Weak:    "bestemmingspagina",
		},
		Title: {Aliases: "paginatitel, paginatitel en schermklasse"},
		Views: {
			Aliases: "weergaven, paginaweergaven",
			Weak:    "klikken, aantal klikken, bezoeken, sessies, aantal",
		},
		Date: {
			Aliases: "datum, datum van activiteit, verkoopdatum, besteldatum, datum en tijd",
			Weak:    "dag, tijd, tijdstip",
		},
	},
	months: "januari, februari, maart mrt, april, mei, juni, juli, augustus, september, oktober, november, december",
	lists: map[Topic]string{
		weekdays:     "maandag, dinsdag, woensdag, donderdag, vrijdag, zaterdag, zondag",
		dateFillers:  "om, uur, ma, di, wo, do, vr, za, zo",
		ViewClues:    "weergaven, bezoekers, gebruikers",
		OtherDates:   "geboorte, houdbaar",
		OtherNumbers: "grootte, duur, jaar",
		Miles:        "mijl, mijlen",
		Pieces:       "stuks",
		UnitHeaders:  "eenheid",
		Swims:        "zwem",
		Tracks:       "baan",
		Rides:        "fiets, wielren",
		OnFoot:       "lopen, loop, wandel",
		TitleWords:   "ochtendloop, middagloop, avondloop, lunchloop, ochtendrit, middagrit, avondrit, hardlopen",

		Totals:        "totaal, subtotaal, eindtotaal, totalen",
		TotalLinks:    "voor, van",
		Voids:         "geannuleerd, vervallen",
		Refunds:       "retour, terugbetaling, terugbetaald",
		Yes:           "ja, waar",
		StatusHeaders: "soort, transactietype",
	},
}
