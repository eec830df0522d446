package cli

import "testing"

func TestTheFlagBeatsTheExtensionWhichBeatsTheUsualFormat(t *testing.T) {
	for _, c := range []struct{ flag, path, want string }{
		{"", "", "answer"},
		{"", "top", "answer"},
		{"", "top.txt", "answer"},
		{"", "TOP.MD", "markdown"},
		{"json", "top.csv", "json"},
		{"json", "top.pdf", "json"},
		{"", "top.pdf", `--output ends in ".pdf", which is the extension of no format`},
		{"yaml", "top.csv", `--format does not take "yaml"`},
	} {
		format, err := chooseFormat(c.flag, c.path, "answer")
		got := format.Name
		if err != nil {
			got = err.Error()
		}
		if got != c.want {
			t.Errorf("%+v gives %s", c, got)
		}
	}
}
