package read_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/tally/tally/store/internal/read"
	"github.com/tally/tally/store/internal/read/readtest"
	"github.com/tally/tally/store/internal/tables"
	"github.com/tally/tally/store/problem"
)

func TestOtherLanguages(t *testing.T) {
	for _, c := range []struct {
		table      *tables.Table
		text, want string
	}{
		{
			tables.Sales, "Filiale;Name;Sorte;Menge (Stk);Datum\na;x;b;2;Di., 3. März 2026 um 10:00 Uhr\n",
			"a b 2 2026-03-03",
		},
		{
			tables.Sales, "Magasin;Produit;Quantite;Date\na;b;2;mar. 3 févr. 2026\na;b;1;1er août 2026\n",
			"a b 2 2026-02-03; a b 1 2026-08-01",
		},
		{tables.Sales, "Tienda,Sabor,Cantidad,Fecha\na,b,2,3 de mar. de 2026\n", "a b 2 2026-03-03"},
		{tables.Sales, "Negozio,Gusto,Quantità,Data\na,b,2,5 mag 2026\n", "a b 2 2026-05-05"},
		{tables.Sales, "Loja;Produto;Qtd;Data\na;b;2;segunda-feira, 5 de outubro de 2026\n", "a b 2 2026-10-05"},
		{tables.Sales, "Winkel,Smaak,Aantal,Datum\na,b,2,5 mrt. 2026\n", "a b 2 2026-03-05"},
		{tables.Sales, "Кіоск,Смак,Кількість,Дата\na,b,2,5 листопада 2026 р.\n", "a b 2 2026-11-05"},
		{tables.Sales, "Mагазин,Toвар,Кол-во,Дата\na,b,2,5 мая 2026 г.\n", "a b 2 2026-05-05"},
		{tables.Diary, "Coureur;Sport;Distance en kilomètres\na;b;5,2\n", "a b 5200"},
		{tables.Diary, "Läufer,Sportart,Distanz\na,b,2 Meilen\n", "a b 3219"},
		{tables.Visits, "Популярные страницы,Kлики,Показы\n/a,4,90\n", "/a  4"},

		// A file may mix languages.
		{tables.Sales, "Store,Name,Produkt,Menge\na,x,b,2\n", "a b 2"},
		{tables.Sales, "kiosk,flavor,scoops,day,Datum\na,b,2,2026-03-01,2026-04-01\n", "a b 2 2026-04-01"},
		{tables.Sales, "kiosk,flavor,scoops,time,Datum\na,b,2,10:00,01.03.2026\n", "a b 2 2026-03-01"},
		{tables.Sales, "kiosk,flavor,scoops,data\na,b,2,paid by card\n", "a b 2"},
		{tables.Diary, "runner,Type d'activité,Distance,Type\na,b,500,\n", "a b 500"},
		{tables.Visits, "Seiten\nurl\n/a\n", "/a  1"},
		{tables.Visits, "Seite\nurl\n/a\n", "/a  1"},
	} {
		readtest.ExpectQuietRows(t, c.table, c.text, read.Options{}, c.want)
	}
}

func TestUnnamedDates(t *testing.T) {
	for text, want := range map[string]string{
		"rung_up\na,b,1,\na,b,1,2026-03-01 10:00":                    "a b 1; a b 1 2026-03-01",
		"accepted_at\na,b,1,1772359200":                              "a b 1 2026-03-01",
		"Datum\na,b,1,46082":                                         "a b 1 2026-03-01",
		"receipt\na,b,1,46082":                                       "a b 1",
		"Best before\na,b,1,2026-09-01":                              "a b 1",
		"Delivered,rung_up\na,b,1,2026-03-04,2026-03-01":             "a b 1 2026-03-01",
		"Timestamp,When was it?\na,b,1,2026-03-04 10:00,2026-03-01":  "a b 1 2026-03-01",
		"Timestamp,Delivery date\na,b,1,2026-03-04 10:00,2026-03-09": "a b 1 2026-03-04",
	} {
		readtest.ExpectQuietRows(t, tables.Sales, "kiosk,flavor,scoops,"+text+"\n", read.Options{}, want)
	}
}

func TestUnnamedViewsStopTheLoad(t *testing.T) {
	for text, stops := range map[string]bool{
		"url,Zugr.\n/a,1520\n/b,310\n":                                      true,
		"url,Active users\n/a,15\n":                                         true,
		"url,status,bytes\n/a,200,1520\n/b,200,310\n":                       false,
		"url,user_id\n/a,71\n/b,12\n":                                       false,
		"row,url\n1,/a\n2,/b\n":                                             false,
		"url,reader\n/a,71\n/b,12\n/a,9\n":                                  false,
		"url,date,reader\n/a,2026-03-01 10:00,71\n/b,2026-03-01 10:01,12\n": false,
	} {
		_, err := readtest.Try(t, tables.Visits, text, read.Options{})
		if (err != nil) != stops {
			t.Errorf("%q: got %v", text, err)
		}
		if !stops {
			continue
		}
		fault, ok := errors.AsType[*problem.Problem](err)
		if !ok || !strings.Contains(readtest.Said(*fault), "--map 'views=#2'") {
			t.Errorf("%q: got %v, want a hint to map the views", text, err)
		}
	}
}
