package fields

import "slices"

// only returns the columns that pass a test, in the same order, or nil if none does.
func only(list []int, test func(column int) bool) []int {
	var passed []int
	for _, column := range list {
		if test(column) {
			passed = append(passed, column)
		}
	}
	return passed
}

// preferring returns the columns that pass a test or, if none does, all of them.
func preferring(list []int, test func(column int) bool) []int {
	if passed := only(list, test); passed != nil {
		return passed
	}
	return list
}

// first returns the first column that passes a test, as a list of one, or nil if none does.
func first(list []int, test func(column int) bool) []int {
	if i := slices.IndexFunc(list, test); i >= 0 {
		return []int{list[i]}
	}
	return nil
}
