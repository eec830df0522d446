package input

// keySet numbers the columns of a format whose records name their own cells.
type keySet struct {
	names  []string
	column map[string]int
	size   int
}

func (k *keySet) has(name string) bool {
	_, ok := k.column[name]
	return ok
}

// place returns the column of a name, which is a new one if need be.
func (k *keySet) place(name string) int {
	column, ok := k.column[name]
	if ok {
		return column
	}
	if k.column == nil {
		k.column = map[string]int{}
	}
	k.column[name] = len(k.names)
	k.names = append(k.names, name)
	k.size += len(name)
	return len(k.names) - 1
}

func (k *keySet) checkLimits(line int) error {
	switch {
	case len(k.names) > MaxColumns:
		return tooManyColumns(line)
	case k.size > MaxRecord:
		return &Error{Line: line, Cause: "the keys together are over the limit of 1 MiB"}
	}
	return nil
}
