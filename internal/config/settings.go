// Package config reads .mcplint.yaml.
package config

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
	Preset Preset `yaml:"preset"`
	// Enable and Disable list RULE or RULE/CHECK.
	Enable  []string `yaml:"enable"`
	Disable []string `yaml:"disable"`
	// Exclude lists globs of files, relative to the module root, whose findings are dropped.
	Exclude []string `yaml:"exclude"`
	// Analyze lists dependencies, by module path, that count as own code.
	Analyze []string `yaml:"analyze"`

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
	// Layer names a team's own capability layer.
	Layer Layer `yaml:"layer"`

	// Root is the module's folder and Module its path. They are not read from the file.
	Root   string `yaml:"-"`
	Module string `yaml:"-"`
}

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
