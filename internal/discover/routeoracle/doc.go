// Package routeoracle holds mcplint's verdicts on routes against the routers themselves.
//
// Its tests serve programs on loopback and call their tools with no credential, under many spellings of
// each path. A tool must not run on an endpoint that is shown as guarded, and some call has to get
// through on one that is reported. They take a small sample, unless flags ask for more:
//
//	go test ./internal/discover/routeoracle -v -combinations=1000 -cases=100 -seed=7
package routeoracle
