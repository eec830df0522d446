package columns

// request is what Find was asked for: a shape, and the flags that say where some of its fields are.
type request struct {
	shape   Shape
	options Options
}

// field returns the Shape's field that has a name, or one that nothing names.
func (req *request) field(name string) *Field {
	for i := range req.shape.Fields {
		if req.shape.Fields[i].Name == name {
			return &req.shape.Fields[i]
		}
	}
	return new(Field)
}

// isSet reports whether --set gives a field.
func (req *request) isSet(f *Field) bool {
	_, ok := req.options.Set[f.Name]
	return ok
}

// spec returns what --map says of a field, or "".
func (req *request) spec(f *Field) string { return req.options.Map[f.Name] }

// isAcross reports whether the columns of --across hold a field, whose spec is then FIRST..LAST.
func (req *request) isAcross(f *Field) bool { return f.Name == req.options.AcrossField }

// needsColumn reports whether the load fails unless the file has a column for a field.
func (req *request) needsColumn(f *Field) bool {
	if req.isSet(f) {
		return false
	}
	return !f.Optional || req.spec(f) != ""
}

// neededFields returns the names of the fields that need a column.
func (req *request) neededFields() []string {
	var names []string
	for _, f := range req.shape.Fields {
		if req.needsColumn(&f) {
			names = append(names, f.Name)
		}
	}
	return names
}

// needsNames reports whether some column must be found by its header. If not, the flags give all of them by number.
func (req *request) needsNames() bool {
	for _, f := range req.shape.Fields {
		if req.needsColumn(&f) && !isByNumber(req.spec(&f)) {
			return true
		}
	}
	return false
}

// mappedColumns returns the columns that --map gives a field, all of which are to be read. It returns nil if the field
// is not mapped, or a column is not there. If a header that it names stands twice, it returns those columns instead,
// and sets isAmbiguous.
func (req *request) mappedColumns(header Header, f *Field) (columns []int, isAmbiguous bool) {
	spec := req.spec(f)
	switch {
	case spec == "":
		return nil, false
	case req.isAcross(f):
		return lookUpRange(header, spec)
	}
	return lookUpJoined(header, spec)
}
