package db

import "github.com/tally/tally/store/api"

//go:fix inline
type Kind = api.Kind

//go:fix inline
type Result = api.Result

//go:fix inline
const (
	Null    = api.Null
	Integer = api.Integer
	Real    = api.Real
	Text    = api.Text
	Blob    = api.Blob
)

//go:fix inline
const Rows = ValuesList

//go:fix inline
func Final(err error) error { return WithoutRetry(err) }

//go:fix inline
func (t *Tx) Beyond(cause string) error { return t.BeyondRepair(cause) }
