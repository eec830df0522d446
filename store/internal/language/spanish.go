package language

var spanish = &language{
	headers: map[Field]Headers{
		Kiosk: {
			Aliases: "quiosco, kiosco, tienda, sucursal, punto de venta, heladería",
			Weak:    "local, ubicación",
		},
		Product:       {Aliases: "sabor, producto, nombre del producto, artículo"},
		SoldProduct:   {Aliases: "helado", Weak: "descripción, nombre"},
		ListedProduct: {Aliases: "sabores", Weak: "productos, nombre"},
		Quantity:      {Aliases: "cantidad, cant, cantidad vendida, unidades vendidas, bolas", Weak: "unidades"},
		Runner:        {Aliases: "corredor, corredora, atleta, deportista, socio, participante", Weak: "nombre"},
		Activity:      {Preferred: "tipo de actividad", Aliases: "tipo, deporte, tipo de entrenamiento", Weak: "actividad"},
		Distance:      {Aliases: "distancia, distancia total", Weak: "kilómetros, metros"},
		Page: {
			Aliases: "ruta de página, ruta de la página, ruta de página y clase de pantalla, páginas principales, dirección",
			Weak:    "página, página de destino, ruta, enlace",
		},
		Title: {
			Aliases: "título, título 1, título de página, título de la página, título de página y clase de pantalla",
		},
		Views: {
			Aliases: "vistas, visualizaciones, páginas vistas, número de visitas a páginas",
			Weak:    "clics, visitas, sesiones",
		},
		Date: {
			Aliases: "fecha, fecha de la actividad, fecha de venta, fecha del pedido, fecha de inicio, fecha y hora",
			Weak:    "día",
		},
	},
	months: "enero, febrero, marzo, abril, mayo, junio, julio, agosto, septiembre setiembre, octubre, noviembre, " +
		"diciembre",
	lists: map[Topic]string{
		weekdays:     "lunes, martes, miércoles, jueves, viernes, sábado, domingo",
		dateFillers:  "de, del, a, las, º",
		DateClues:    "fecha",
		ViewClues:    "vistas, visitantes, usuarios",
		OtherDates:   "nacimiento, caducidad",
		OtherNumbers: "código, estado, tamaño, duración, año",
		Metres:       "metros",
		Kilometres:   "kilómetros",
		Miles:        "millas",
		Yards:        "yardas",
		Pieces:       "uds",
		UnitLeads:    "en",
		UnitHeaders:  "unidad",
		Swims:        "natación, piscina",
		Tracks:       "pista",
		Rides:        "cicl",
		OnFoot:       "carrera, correr, camin, senderismo",
		TitleWords: "carrera, caminata, bicicleta, vuelta, ciclista, por, la, mañana, tarde, noche, matutina, vespertina, " +
			"nocturna",

		Totals:        "totales, total general, gran total, suma total",
		TotalLinks:    "de, del, por, ventas",
		Voids:         "anulado, anulada, cancelado, cancelada",
		Refunds:       "devolución, reembolso, reembolsado, devuelto",
		Yes:           "sí, s, verdadero",
		StatusHeaders: "estado, tipo, operación, tipo de recibo, tipo de transacción",
	},
}
