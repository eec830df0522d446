package language

var italian = &language{
	headers: map[Field]Headers{
		Kiosk:         {Aliases: "chiosco, negozio, punto vendita, gelateria", Weak: "sede"},
		Product:       {Aliases: "gusto, prodotto, nome prodotto, articolo"},
		SoldProduct:   {Weak: "descrizione, nome"},
		ListedProduct: {Aliases: "gusti", Weak: "prodotti, nome"},
		Quantity:      {Aliases: "quantità, qtà, quantità venduta, palline", Weak: "pezzi"},
		Runner:        {Aliases: "corridore, podista, partecipante", Weak: "nome"},
		Activity:      {Preferred: "tipo di attività, tipo attività", Aliases: "tipo di allenamento", Weak: "attività"},
		Distance:      {Aliases: "distanza", Weak: "chilometri, metri"},
		Page: {
			Aliases: "percorso pagina, percorso pagina e classe schermata, pagine principali, pagine più frequenti, indirizzo",
			Weak:    "pagina di destinazione",
		},
		Title: {
			Aliases: "titolo, titolo 1, titolo pagina, titolo della pagina, titolo pagina e classe schermata",
		},
		Views: {Aliases: "visualizzazioni, visualizzazioni di pagina", Weak: "clic, visite, sessioni"},
		Date: {
			Aliases: "data, data dell'attività, data vendita, data ordine, data di inizio, data e ora",
			Weak:    "giorno",
		},
	},
	months: "gennaio, febbraio, marzo, aprile, maggio, giugno, luglio, agosto, settembre, ottobre, novembre, dicembre",
	lists: map[Topic]string{
		weekdays:     "lunedì, martedì, mercoledì, giovedì, venerdì, sabato, domenica",
		dateFillers:  "il, alle, ore",
		DateClues:    "data",
		ViewClues:    "visualizzazioni, visitatori, utenti",
		OtherDates:   "nascita, scadenza",
		OtherNumbers: "codice, stato, dimensione, durata, anno",
		Metres:       "metri",
		Kilometres:   "chilometri",
		Miles:        "miglia",
		Yards:        "iarde",
		Pieces:       "pz",
		UnitHeaders:  "unità",
		Swims:        "nuot",
		OnFoot:       "corsa, cammin, escursion",
		TitleWords:   "corsa, giro, pedalata, camminata, nuotata, mattutina, mattutino, pomeridiana, pomeridiano, serale",

		Totals:        "totale, totali, subtotale, totale generale, totale complessivo",
		TotalLinks:    "per, di, del, vendite",
		Voids:         "annullato, annullata, annullo, stornato",
		Refunds:       "reso, rimborso, rimborsato",
		Yes:           "sì, vero",
		StatusHeaders: "stato, operazione, tipo operazione, tipo documento",
	},
}
