package flow

import "strings"

// isGenerated reports whether a method is one that Kubernetes generates, which only copies.
func isGenerated(method string) bool { return strings.HasPrefix(method, "DeepCopy") }
