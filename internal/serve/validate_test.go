package serve_test

import (
	"fmt"
	"testing"

	"github.com/mcplint/mcplint/internal/serve"
)

func TestDecodeExactKeepsNothingOfAnEarlierValue(t *testing.T) {
	const fails = ""
	values := map[string]string{
		`{"a":9007199254740993}`: "map[a:9007199254740993]", " [1] \n": "[1]", `12`: "12", `true`: "true", `"a"`: "a",
		``: fails, `{"a":`: fails, `{} {}`: fails, `1 2`: fails, `[1]]`: fails,
	}
	for earlier := range values {
		for text, want := range values {
			var got any
			_ = serve.DecodeExact([]byte(earlier), new(any))
			if err := serve.DecodeExact([]byte(text), &got); (err != nil) != (want == fails) || err == nil && fmt.Sprint(got) != want {
				t.Errorf("%q after %q: got %v, %v; want %q", text, earlier, got, err, want)
			}
		}
	}
}
