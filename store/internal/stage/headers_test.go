package stage_test

import (
	"strings"
	"testing"

	"github.com/tally/tally/store/internal/dataset"
	"github.com/tally/tally/store/internal/stage"
)

func TestOtherLanguages(t *testing.T) {
	for _, c := range []struct {
		table      *dataset.Table
		text, want string
	}{
		{dataset.Sales, "Filiale;Name;Sorte;Menge (Stk);Datum\na;x;b;2;Di., 3. März 2026 um 10:00 Uhr\n", "a b 2 2026-03-03"},
		{dataset.Sales, "Magasin;Produit;Quantite;Date\na;b;2;mar. 3 févr. 2026\na;b;1;1er août 2026\n", "a b 2 2026-02-03; a b 1 2026-08-01"},
		{dataset.Sales, "Tienda,Sabor,Cantidad,Fecha\na,b,2,3 de mar. de 2026\n", "a b 2 2026-03-03"},
		{dataset.Sales, "Negozio,Gusto,Quantità,Data\na,b,2,5 mag 2026\n", "a b 2 2026-05-05"},
		{dataset.Sales, "Loja;Produto;Qtd;Data\na;b;2;segunda-feira, 5 de outubro de 2026\n", "a b 2 2026-10-05"},
		{dataset.Sales, "Winkel,Smaak,Aantal,Datum\na,b,2,5 mrt. 2026\n", "a b 2 2026-03-05"},
		{dataset.Sales, "Кіоск,Смак,Кількість,Дата\na,b,2,5 листопада 2026 р.\n", "a b 2 2026-11-05"},
		{dataset.Sales, "Mагазин,Toвар,Кол-во,Дата\na,b,2,5 мая 2026 г.\n", "a b 2 2026-05-05"},
		{dataset.Diary, "Coureur;Sport;Distance en kilomètres\na;b;5,2\n", "a b 5200"},
		{dataset.Diary, "Läufer,Sportart,Distanz\na,b,2 Meilen\n", "a b 3219"},
		{dataset.Visits, "Популярные страницы,Kлики,Показы\n/a,4,90\n", "/a  4"},

		// Beside core headers that suffice, other words only fill gaps.
		{dataset.Sales, "Store,Name,Produkt,Qty,Menge\na,b,17,2,500\n", "a b 2"},
		{dataset.Sales, "kiosk,flavor,scoops,day,Datum\na,b,2,2026-03-01,2026-04-01\n", "a b 2 2026-03-01"},
		{dataset.Sales, "kiosk,flavor,scoops,time,Datum\na,b,2,10:00,01.03.2026\n", "a b 2 2026-03-01"},
		{dataset.Sales, "kiosk,flavor,scoops,data\na,b,2,paid by card\n", "a b 2"},
		{dataset.Diary, "runner,Type d'activité,Distance,Type\na,b,500,\n", "a b 500"},
		{dataset.Visits, "Seiten\nurl\n/a\n", "/a  1"},
		{dataset.Visits, "Seite\nurl\n/a\n", "/a  1"},
	} {
		expectQuietRows(t, c.table, c.text, stage.Options{}, c.want)
	}
}

func TestColumnsThatWouldBeDropped(t *testing.T) {
	for _, c := range []struct {
		table      *dataset.Table
		text, hint string
	}{
		{dataset.Sales, "kiosk,flavor,scoops,rung_up\na,b,1,\na,b,1,2026-03-01 10:00\n", "--map 'date=#4'"},
		{dataset.Sales, "kiosk,flavor,scoops,accepted_at\na,b,1,1772359200\n", "--map 'date=#4'"},
		{dataset.Sales, "kiosk,flavor,scoops,Datum\na,b,1,46082\n", "--map 'date=#4'"},
		{dataset.Sales, "kiosk,flavor,scoops,receipt\na,b,1,46082\n", ""},
		{dataset.Sales, "kiosk,flavor,scoops,Best before\na,b,1,2026-09-01\n", ""},
		{dataset.Diary, "runner,type,distance,Date of birth\na,b,500,1990-03-01\n", ""},
		{dataset.Visits, "url,Zugr.\n/a,1520\n/b,310\n", "--map 'views=#2'"},
		{dataset.Visits, "url,Active users\n/a,15\n", "--map 'views=#2'"},
		{dataset.Visits, "url,status,bytes\n/a,200,1520\n/b,200,310\n", ""},
		{dataset.Visits, "url,user_id\n/a,71\n/b,12\n", ""},
		{dataset.Visits, "row,url\n1,/a\n2,/b\n", ""},
		{dataset.Visits, "url,reader\n/a,71\n/b,12\n/a,9\n", ""},
		{dataset.Visits, "url,date,reader\n/a,2026-03-01 10:00,71\n/b,2026-03-01 10:01,12\n", ""},
	} {
		var hints string
		for _, note := range read(t, c.table, c.text, stage.Options{}).Notes {
			hints += note.Hint
		}
		if !strings.Contains(hints, c.hint) || c.hint == "" && hints != "" {
			t.Errorf("%q: the hints are %q, want %q", c.text, hints, c.hint)
		}
	}
}
