package sqltext

//go:fix inline
func Names(sql, name string) bool { return Mentions(sql, name) }
