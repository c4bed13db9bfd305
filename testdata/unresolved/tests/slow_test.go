//go:build slow

package main

import "testing"

func TestTagged(t *testing.T) { call(t, "tagged") }
