package web

import "testing"

func TestStatusCode(t *testing.T) {
	for text, want := range map[string]int64{
		"200": 200, "200.0": 200, "404 Not Found": 404,
		"099": 0, "100": 100, "599": 599, "600": 0,
		"": 0, "20": 0, "2000": 0, "new": 0,
	} {
		if got := statusCode([]byte(text)); got != want {
			t.Errorf("%q: got %d, want %d", text, got, want)
		}
	}
}
