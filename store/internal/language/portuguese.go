package language

var portuguese = &language{
	headers: map[Field]Headers{
		Kiosk:         {Aliases: "quiosque, loja, filial, ponto de venda, sorveteria, gelataria"},
		Product:       {Aliases: "produto, nome do produto, artigo"},
		SoldProduct:   {Aliases: "sorvete", Weak: "descrição"},
		ListedProduct: {Weak: "produtos"},
		Quantity:      {Aliases: "quantidade, qtd, qtde, quantidade vendida"},
		Runner:        {Aliases: "membro, esportista"},
		Activity:      {Preferred: "tipo de atividade", Aliases: "esporte, desporto, modalidade, tipo de treino", Weak: "atividade"},
		Distance:      {Aliases: "distância", Weak: "quilômetros"},
		Page: {
			Aliases: "caminho da página, caminho da página e classe da tela, caminho da página e classe de ecrã, " +
				"páginas principais, principais páginas, endereço",
			Weak: "caminho",
		},
		Title: {Aliases: "título da página, título da página e classe da tela"},
		Views: {Aliases: "visualizações, visualizações de página, exibições", Weak: "cliques, sessões, acessos"},
		Date: {
			Aliases: "data, data da atividade, data da venda, data do pedido, data de início, data e hora",
		},
	},
	months: "janeiro, fevereiro, março, abril, maio, junho, julho, agosto, setembro, outubro, novembro, dezembro",
	lists: map[Topic]string{
		weekdays:     "segunda, terça, quarta, quinta, sexta, sábado, domingo",
		dateFillers:  "de, às, feira",
		ViewClues:    "visualizações, utilizadores",
		OtherDates:   "nascimento, validade",
		OtherNumbers: "tamanho, duração",
		Kilometres:   "quilômetros",
		Miles:        "milhas",
		Yards:        "jardas",
		UnitLeads:    "em",
		UnitHeaders:  "unidade",
		Swims:        "natação",
		Rides:        "pedal",
		OnFoot:       "corrida",
		TitleWords:   "corrida, pedalada, caminhada, da, manhã, vespertina, noturna",

		Totals:        "totais, total geral",
		TotalLinks:    "de, do, da, vendas",
		Voids:         "anulado, cancelado, estornado",
		Refunds:       "devolução, devolvido, estorno",
		Yes:           "sim, verdadeiro",
		StatusHeaders: "situação, operação, tipo de transação",
	},
}
