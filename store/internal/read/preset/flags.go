package preset

import (
	"strings"

	"github.com/tally/tally/store/api"
)

// Flags returns the preset's keys as the flags for the file, with each header as the file spells it.
func (m *Match) Flags() api.LoadOptions {
	flags := api.LoadOptions{
		Map:          each(m.Map, m.mapping),
		Default:      m.Default,
		Void:         each(m.Void, m.condition),
		NoSale:       each(m.NoSale, m.condition),
		Order:        m.header(m.Order),
		Discount:     m.header(m.Discount),
		StopAt:       m.StopAt,
		Clock:        m.Clock,
		DateOrder:    m.DateOrder,
		DurationUnit: m.DurationUnit,
	}
	// These are about an order, and would reach into the next one if nothing showed where that starts.
	if m.Order == "" || flags.Order != "" {
		flags.Fill = each(m.Fill, m.header)
		flags.OrderDiscount = m.header(m.OrderDiscount)
		flags.OrderRefund = m.header(m.OrderRefund)
	}
	return flags
}

// each spells some values for the file, and leaves out those that come back empty.
func each(values []string, spell func(string) string) (spelt []string) {
	for _, value := range values {
		if text := spell(value); text != "" {
			spelt = append(spelt, text)
		}
	}
	return spelt
}

// header returns what a flag calls one of the preset's headers in the file, or "" if the file lacks it.
func (m *Match) header(name string) string {
	if name == "" || strings.HasPrefix(name, "#") {
		return name
	}
	column := m.column(name)
	if column < 0 {
		return ""
	}
	return m.row.header.FlagName(column)
}

// mapping spells FIELD=HEADER or FIELD=A|B.
func (m *Match) mapping(pair string) string {
	field, spec, _ := strings.Cut(pair, "=")
	headers := each(strings.Split(spec, "|"), m.header)
	if headers == nil {
		return ""
	}
	return field + "=" + strings.Join(headers, "|")
}

// condition spells HEADER=VALUE, with any of the operators of --where.
func (m *Match) condition(text string) string {
	operator := strings.IndexAny(text, "!=~")
	header := m.header(text[:operator])
	if header == "" {
		return ""
	}
	return header + text[operator:]
}
