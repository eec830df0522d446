package db

// Scan passes a query's rows to use, until that returns false. It is for many rows, and use may run other
// statements meanwhile.
func (t *Tx) Scan(query string, args []Value, use func(Row) bool) error {
	s, err := t.prepare(query)
	if err != nil {
		return err
	}
	defer s.close()
	s.interruptOnCancel()
	for i, arg := range args {
		s.bind(int32(i+1), arg)
	}
	for {
		hasRow, err := s.step()
		if !hasRow {
			return err
		}
		if !use(Row{s}) {
			return nil
		}
	}
}

// ScanAll is Scan for a use that can fail, which ends the scan.
func (t *Tx) ScanAll(query string, use func(Row) error) error {
	var failure error
	err := t.Scan(query, nil, func(r Row) bool {
		failure = use(r)
		return failure == nil
	})
	if err != nil {
		return err
	}
	return failure
}
