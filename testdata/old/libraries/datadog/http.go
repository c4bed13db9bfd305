// Package http stands in for Datadog's, whose dependencies are too many for a test. It has the same names.
package http

import "github.com/DataDog/dd-trace-go/contrib/net/http/v2/internal/wrap"

type ServeMux = wrap.ServeMux

func NewServeMux() *ServeMux { return nil }
