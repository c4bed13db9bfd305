package capability_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/mcplint/mcplint/capability"
)

func TestChain(t *testing.T) {
	type key struct{}
	var log []string
	refused := errors.New("refused")
	named := func(name string, err error) capability.Hook {
		return func(ctx context.Context, call capability.Call) (context.Context, func(capability.Outcome), error) {
			log = append(log, fmt.Sprintf("%s(%s %v)", name, call.Name, ctx.Value(key{})))
			return context.WithValue(ctx, key{}, name), func(out capability.Outcome) { log = append(log, name+"="+out.Code) }, err
		}
	}
	silent := func(context.Context, capability.Call) (context.Context, func(capability.Outcome), error) {
		return nil, nil, nil
	}
	for name, c := range map[string]struct {
		hooks     []capability.Hook
		log, last string
		err       error
	}{
		"none":        {nil, "", "start", nil},
		"in order":    {[]capability.Hook{named("a", nil), named("b", nil)}, "a(n start) b(n a) b=x a=x", "b", nil},
		"refusal":     {[]capability.Hook{named("a", nil), named("b", refused), named("c", nil)}, "a(n start) b(n a) b=x a=x", "b", refused},
		"nil results": {[]capability.Hook{named("a", nil), silent, named("b", nil), silent}, "a(n start) b(n a) b=x a=x", "b", nil},
		"nil hook":    {[]capability.Hook{nil, named("a", nil)}, "a(n start) a=x", "a", nil},
	} {
		t.Run(name, func(t *testing.T) {
			log = nil
			ctx, done, err := capability.Chain(c.hooks...)(context.WithValue(t.Context(), key{}, "start"), capability.Call{Name: "n"})
			done(capability.Outcome{Code: "x"})
			if got := strings.Join(log, " "); got != c.log || ctx.Value(key{}) != c.last || !errors.Is(err, c.err) {
				t.Errorf("got %q, %v, %v; want %q, %v, %v", got, ctx.Value(key{}), err, c.log, c.last, c.err)
			}
		})
	}
}
