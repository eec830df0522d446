package status

import "github.com/tally/tally/store/api"

//go:fix inline
type Watch = api.Watch

//go:fix inline
type Standing = api.Standing

//go:fix inline
const (
	OK     = api.StateOK
	Stale  = api.StateStale
	Failed = api.StateFailed
	Empty  = api.StateEmpty
)
