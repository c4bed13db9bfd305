// Package drivertest compares the command, go vet, golangci-lint, pre-commit and
// the GitHub Action on testdata/everyrule. Its tests need those programs, so they
// carry the build tag "drivers", and .ci/run runs them.
package drivertest
