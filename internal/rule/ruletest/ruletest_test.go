package ruletest_test

import (
	"testing"

	"github.com/mcplint/mcplint/internal/rule"
	"github.com/mcplint/mcplint/internal/rule/ruletest"
	"github.com/mcplint/mcplint/internal/rule/ruletest/toy"
)

// The toy cases have a finding of every scope, so they test the analyzers as well as the harness.
func TestToyCases(t *testing.T) {
	r, _ := toy.Rules.Lookup("toy")
	ruletest.Run(t, "../../../testdata", rule.Set{r})
}
