package effectword

import (
	"strings"
	"testing"
)

func TestValidate(t *testing.T) {
	for _, test := range []struct{ function, effect, want string }{
		{"example.com/sdk.Client.Zap", "network, delete", ""},
		{"example.com/sdk*", "none", ""},
		{"example.com/sdk.Zap", "delet", `unknown effect "delet"; the nearest is "delete"`},
		{"example.com/sdk.Zap", "", "no effect is given"},
		{"example.com/sdk.Zap", "none write", "cannot be combined"},
		{"example.com/sdk.Zap", "file network", "contradicts"},
		{"example.com/sdk", "write", "is not a function"},
		{"example.com/sdk.(*Client).Zap", "write", "is not a function"},
		{"*", "none", "is not a function"},
	} {
		err := Validate(test.function, test.effect)
		if (err == nil) != (test.want == "") || err != nil && !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s: %q: got %v, want %q", test.function, test.effect, err, test.want)
		}
	}
}
