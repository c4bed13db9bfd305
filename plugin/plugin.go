// Package plugin registers mcplint as a module plugin of golangci-lint.
package plugin

import (
	"context"
	"fmt"

	"github.com/golangci/plugin-module-register/register"
	"go.yaml.in/yaml/v3"
	"golang.org/x/tools/go/analysis"

	"github.com/mcplint/mcplint/internal/driver/analyzer"
	"github.com/mcplint/mcplint/internal/load/cache"
	"github.com/mcplint/mcplint/internal/project"
	"github.com/mcplint/mcplint/internal/project/config"
	"github.com/mcplint/mcplint/internal/project/unread"
	"github.com/mcplint/mcplint/internal/rule/suite"
	"github.com/mcplint/mcplint/internal/summary/embedded"
)

const (
	name        = "mcplint"
	settingsKey = "linters.settings.custom.mcplint.settings"
)

func init() { register.Plugin(name, New) }

type plugin struct {
	opener *project.Opener
}

// New returns the plugin. Its settings have the keys of .mcplint.yaml, and replace those in that file.
func New(settings any) (register.LinterPlugin, error) {
	text, err := yaml.Marshal(settings)
	if err != nil {
		return nil, err
	}
	known := suite.Rules.Names()
	override := func(s *config.Settings) error { return s.Apply(settingsKey, text, project.Vocabulary(known)) }
	var given config.Settings
	if err := override(&given); err != nil {
		return nil, err
	}
	if len(given.Effects) > 0 || len(given.Layer.Fields) > 0 {
		return nil, fmt.Errorf("%s: golangci-lint lower-cases the keys of effects and layer.fields; put them in %s", settingsKey, config.FileName)
	}
	return &plugin{&project.Opener{Known: known, Override: override}}, nil
}

func (*plugin) GetLoadMode() string { return register.LoadModeTypesInfo }

func (p *plugin) BuildAnalyzers() ([]*analysis.Analyzer, error) {
	roots, err := project.MainRoots(context.Background())
	if err != nil {
		return nil, err
	}
	var sources []string
	for _, root := range roots {
		sources = append(sources, unread.Sources(root)...)
		if _, err := p.opener.Holding(root); err != nil {
			return nil, err
		}
	}
	program, err := cache.Program()
	if err != nil {
		return nil, err
	}
	// golangci-lint keys cached findings and facts on the names of the analyzers, and
	// knows nothing of the settings file, the baseline, the lock and embedded files.
	key := cache.NewKey(program.String(), project.Digest(roots...), embedded.Digest(sources))
	family := analyzer.NewFamily(fmt.Sprintf("%s_%.32s", name, key), p.opener.Snapshot)
	family.OneLine, family.Cache = true, cache.Default()
	// An analyzer with the linter's name gets no prefix; each message names its rule.
	return []*analysis.Analyzer{family.Analyzer(name, "reviews MCP tools", suite.Rules), family.Summaries}, nil
}
