package suite_test

import (
	"slices"
	"testing"

	"github.com/mcplint/mcplint/internal/rule/ruletest"
	"github.com/mcplint/mcplint/internal/rule/suite"
)

func TestCases(t *testing.T) {
	ruletest.Run(t, "../../../testdata", append(slices.Clip(suite.Rules), catalogue, effects))
}
