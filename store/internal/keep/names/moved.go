package names

//go:fix inline
func (r *Resolver) Of(kind string) (*Spellings, error) { return r.Spellings(kind) }

//go:fix inline
func (r *Resolver) Sparing(items []string) string { return r.NotIgnored(items) }

//go:fix inline
func (s *Spellings) Counting(names []string) []string { return s.CountingAs(names) }
