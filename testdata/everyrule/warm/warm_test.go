package warm

// An in-package test file makes go vet and golangci-lint build the package twice.
