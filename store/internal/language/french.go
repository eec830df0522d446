package language

var french = &language{
	headers: map[Field]Headers{
		Kiosk:         {Aliases: "kiosque, magasin, boutique, point de vente, succursale", Weak: "lieu, emplacement"},
		Product:       {Aliases: "parfum, saveur, produit, nom du produit, nom de l'article"},
		SoldProduct:   {Weak: "désignation, libellé"},
		ListedProduct: {Aliases: "parfums, saveurs", Weak: "produits, désignation, nom"},
		Quantity:      {Aliases: "quantité, qté, quantité vendue, boules, nombre de boules", Weak: "unités"},
		Runner:        {Aliases: "coureur, coureuse, athlète, membre, adhérent", Weak: "nom, prénom"},
		Activity:      {Preferred: "type d'activité", Aliases: "type de sport, type d'entraînement", Weak: "activité"},
		Distance:      {Aliases: "distance totale", Weak: "kilomètres, mètres"},
		Page: {
			Aliases: "chemin de la page, chemin de la page et classe de l'écran, pages les plus populaires, adresse, chemin",
			Weak:    "page de destination, lien",
		},
		Title: {Aliases: "titre, titre de la page, titre de la page et classe de l'écran"},
		Views: {Aliases: "vues, pages vues", Weak: "clics, visites"},
		Date: {
			Aliases: "date de l'activité, date de vente, date de commande, date de début, date et heure, horodatage",
			Weak:    "jour",
		},
	},
	months: "janvier, février, mars, avril, mai, juin, juillet, août, septembre, octobre, novembre, décembre",
	lists: map[Topic]string{
		weekdays:     "lundi, mardi, mercredi, jeudi, vendredi, samedi, dimanche",
		dateFillers:  "le, à, er",
		ViewClues:    "visiteurs, utilisateurs",
		OtherDates:   "naissance, péremption",
		OtherNumbers: "numéro, statut, taille, durée, année",
		Miles:        "milles",
		Pieces:       "pièces",
		UnitLeads:    "en",
		UnitHeaders:  "unité",
		Swims:        "natation, piscine",
		Tracks:       "piste",
		Rides:        "vélo, vtt",
		OnFoot:       "course, marche, randonn",
		TitleWords:   "course, à, pied, sortie, vélo, footing, marche, matinal, matinale, matin, midi, soir, soirée",

		Totals:        "totaux, sous-total, total général",
		TotalLinks:    "pour, du, des, de",
		Voids:         "annulé, annulée, annulation",
		Refunds:       "remboursement, remboursé, retour",
		Yes:           "oui, vrai",
		StatusHeaders: "statut, état, opération, type de transaction, type d'opération",
	},
}
