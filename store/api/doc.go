// Package api holds the plain types that a caller of package store fills in or gets back, so that go doc shows
// their fields. Package store has each under the same name. Start with LoadOptions and Selection.
package api
