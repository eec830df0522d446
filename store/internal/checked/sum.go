package checked

// Sum describes the values of a field that is not text, in all the rows.
type Sum struct {
	// HasValues is false if all are Null. The rest is zero then.
	HasValues bool
	// Total is their sum, unless that has Overflowed.
	Total       int64
	Overflowed  bool
	Least, Most int64
}

func (s *Sum) add(value int64) {
	if value == Null {
		return
	}
	if !s.HasValues {
		s.Least, s.Most = value, value
	}
	s.HasValues = true
	s.Least = min(s.Least, value)
	s.Most = max(s.Most, value)
	total := s.Total + value
	if (total < s.Total) != (value < 0) {
		s.Overflowed = true
	}
	s.Total = total
}

// Sum describes the values of the field at an index. For -1, which is no field, it returns the zero Sum.
func (r *Rows) Sum(field int) Sum {
	if field < 0 || r.sums == nil {
		return Sum{}
	}
	return r.sums[field]
}
