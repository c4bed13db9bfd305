package args

import (
	"fmt"
)

func Must(all map[string]any, key string) string {
	return all[key].(string) // want `unchecked-assertion: tool "find" \(and 1 more\) asserts`
}

func Optional[T any](all map[string]any, key string) T {
	v, _ := all[key].(T)
	return v
}

func WantString(all map[string]any, key string) error {
	if _, ok := all[key].(string); !ok {
		return fmt.Errorf("%s is no string", key)
	}
	return nil
}
