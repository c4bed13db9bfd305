//go:build slow

package tools_test

import "testing"

func TestTagged(t *testing.T) { call(t, "tagged") }
