// Package config reads .mcplint.yaml.
package config

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// Preset names a set of checks.
type Preset string

// The presets.
const (
	House Preset = "house"
	Audit Preset = "audit"
)

// Settings are the contents of .mcplint.yaml. The zero value is the default.
//
// A package pattern is an import path, or a folder relative to the module root
// that starts with "./"; either may end in "/...". A function, type or variable
// is named as "import/path.Name", and a method as "import/path.Type.Method".
type Settings struct {
	// Preset is empty until the module is opened, unless the file names one. PresetReason says why it was chosen then.
	Preset       Preset `yaml:"preset"`
	PresetReason string `yaml:"-"`
	// Enable and Disable list RULE or RULE/CHECK.
	Enable  []string `yaml:"enable"`
	Disable []string `yaml:"disable"`
	// Exclude lists globs of files, relative to the module root, whose findings are dropped.
	Exclude []string `yaml:"exclude"`
	// Analyze lists dependencies, by module path, that count as own code.
	Analyze []string `yaml:"analyze"`
	// Builds are checked beside the one that the environment chooses.
	Builds []Build `yaml:"builds"`
	// Gaps are the parts of a server that may go unchecked.
	Gaps []Gap `yaml:"gaps"`

	// UseCases and Modules are package patterns that add to the ones found.
	UseCases []string `yaml:"usecases"`
	Modules  []string `yaml:"modules"`
	// AllowHandRolled are patterns of the packages that may build SDK tools.
	AllowHandRolled []string `yaml:"allow-hand-rolled"`
	// HardToUndo replaces the verbs that make a contract need approval.
	HardToUndo []string `yaml:"hard-to-undo"`
	// PublicPaths names package variables that list the paths that skip auth.
	PublicPaths []string `yaml:"public-paths"`
	// Effects maps a library function, or a prefix that ends in "*", to what it does.
	Effects map[string]string `yaml:"effects"`
	// Sinks maps a function, or a prefix that ends in "*", to what it reads a text as.
	Sinks map[string]string `yaml:"sinks"`
	// Sanitisers are the functions that make a text safe for any sink, or refuse it.
	Sanitisers []string `yaml:"sanitisers"`
	// Layer names a team's own capability layer.
	Layer Layer `yaml:"layer"`

	// Root is the module's folder and Module its path. They are not read from the file.
	Root   string `yaml:"-"`
	Module string `yaml:"-"`
}

// LibraryModule holds the library that mcplint ships.
const LibraryModule = "github.com/mcplint/mcplint"

// A Layer names the parts of a capability layer that has the shape of mcplint's own.
// A name that is left out is the same as in mcplint's, in the package that Package
// or Adapter gives.
type Layer struct {
	Package string `yaml:"package"` // stands for mcplint's capability package
	Adapter string `yaml:"adapter"` // stands for mcpadapter

	DefineContract string `yaml:"define-contract"`
	Implement      string `yaml:"implement"`
	Run            string `yaml:"run"`
	ToTool         string `yaml:"to-tool"`
	NewHandler     string `yaml:"new-handler"`
	AllowAll       string `yaml:"allow-all"`
	// Public is the value of the permission that everyone holds.
	Public string `yaml:"public"`
	// Fields maps a field or method name of mcplint's layer, such as NeedsApproval, to the team's.
	Fields map[string]string `yaml:"fields"`
}

// Set makes a Preset a command-line flag.
func (p *Preset) Set(name string) error {
	if Preset(name) != House && Preset(name) != Audit {
		return fmt.Errorf("unknown preset %q; use %s or %s", name, House, Audit)
	}
	*p = Preset(name)
	return nil
}

func (p *Preset) String() string { return string(*p) }

// Enables reports whether a check is on. What the settings say of the check
// counts before what they say of its rule, and that before the preset.
func (s *Settings) Enables(rule, check string, houseOnly bool) bool {
	for _, name := range []string{rule + "/" + check, rule} {
		if slices.Contains(s.Disable, name) {
			return false
		}
		if slices.Contains(s.Enable, name) {
			return true
		}
	}
	return !houseOnly || s.Preset != Audit
}

// Excludes reports whether an exclude glob matches the file or a folder above it.
func (s *Settings) Excludes(file string) bool {
	name := s.Relative(file)
	return slices.ContainsFunc(s.Exclude, func(glob string) bool {
		glob = cleanGlob(glob)
		return doublestar.MatchUnvalidated(glob, name) || doublestar.MatchUnvalidated(glob+"/**", name)
	})
}

// cleanGlob accepts a folder as the go command or .gitignore would write it.
func cleanGlob(glob string) string {
	return strings.Trim(strings.TrimSuffix(strings.TrimPrefix(glob, "./"), "/..."), "/")
}

// Holds reports whether a file lies in the module's folder.
func (s *Settings) Holds(file string) bool { return filepath.IsLocal(s.Relative(file)) }

// Relative returns the path of a file from the module root, with forward slashes.
func (s *Settings) Relative(file string) string {
	if relative, err := filepath.Rel(s.Root, file); err == nil {
		file = relative
	}
	return filepath.ToSlash(file)
}

// MayEnableHouse reports whether any house check can be on.
func (s *Settings) MayEnableHouse() bool { return s.Preset != Audit || len(s.Enable) > 0 }

// Matches reports whether an import path matches any of some package patterns.
func (s *Settings) Matches(patterns []string, path string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		if pattern == "." || strings.HasPrefix(pattern, "./") {
			pattern = s.Module + pattern[1:]
		}
		base, below := strings.CutSuffix(strings.TrimSuffix(pattern, "/"), "/...")
		return path == base || below && strings.HasPrefix(path, base+"/")
	})
}
