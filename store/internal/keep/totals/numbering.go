package totals

// numbering gives each of some things a number, from 0. Its zero value is ready for use.
type numbering[T comparable] struct {
	numbers map[T]int32
	// list holds the things by their numbers.
	list []T
}

// number returns a thing's number, and reports whether it has just been given one.
func (n *numbering[T]) number(thing T) (number int32, isNew bool) {
	if number, known := n.numbers[thing]; known {
		return number, false
	}
	if n.numbers == nil {
		n.numbers = map[T]int32{}
	}
	number = int32(len(n.list))
	n.numbers[thing] = number
	n.list = append(n.list, thing)
	return number, true
}
