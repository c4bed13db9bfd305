package suite_test

import (
	"testing"

	"github.com/mcplint/mcplint/internal/ruletest"
	"github.com/mcplint/mcplint/internal/suite"
)

func TestCases(t *testing.T) {
	ruletest.Run(t, "../../testdata", suite.Rules)
}
