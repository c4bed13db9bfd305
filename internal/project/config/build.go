package config

import (
	"regexp"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/project/suggest"
	"github.com/mcplint/mcplint/internal/project/textfile"
)

// A Build is one way to compile the module. What it leaves out is as in the environment.
type Build struct {
	Tags   []string `yaml:"tags"`
	GOOS   string   `yaml:"goos"`
	GOARCH string   `yaml:"goarch"`
	Cgo    *bool    `yaml:"cgo"`
}

// Env returns the variables that make the go command choose the build.
func (b Build) Env() []string {
	var env []string
	if b.GOOS != "" {
		env = append(env, "GOOS="+b.GOOS)
	}
	if b.GOARCH != "" {
		env = append(env, "GOARCH="+b.GOARCH)
	}
	if b.Cgo != nil && *b.Cgo {
		env = append(env, "CGO_ENABLED=1")
	} else if b.Cgo != nil {
		env = append(env, "CGO_ENABLED=0")
	}
	return env
}

// String spells the build as a command line would.
func (b Build) String() string {
	words := b.Env()
	if len(b.Tags) > 0 {
		words = append(words, "-tags="+strings.Join(b.Tags, ","))
	}
	return strings.Join(words, " ")
}

// The go command lists packages for any platform at all, so a slip would check nothing new and say nothing.
var (
	systems       = strings.Fields("aix android darwin dragonfly freebsd illumos ios js linux netbsd openbsd plan9 solaris wasip1 windows")
	architectures = strings.Fields("386 amd64 arm arm64 loong64 mips mips64 mips64le mipsle ppc64 ppc64le riscv64 s390x wasm")
	buildTag      = regexp.MustCompile(`^[\pL\pN_.]+$`)
)

func checkBuilds(builds []Build, doc *textfile.Document) error {
	for _, build := range builds {
		if build.GOOS != "" && !slices.Contains(systems, build.GOOS) {
			return doc.Errorf(build.GOOS, "unknown goos %q; the nearest is %q", build.GOOS, suggest.Nearest(build.GOOS, systems))
		}
		if build.GOARCH != "" && !slices.Contains(architectures, build.GOARCH) {
			return doc.Errorf(build.GOARCH, "unknown goarch %q; the nearest is %q", build.GOARCH, suggest.Nearest(build.GOARCH, architectures))
		}
		for _, tag := range build.Tags {
			if !buildTag.MatchString(tag) {
				return doc.Errorf(tag, "%q is not a build tag; write each one by itself, as in [prod, sqlite]", tag)
			}
		}
	}
	return nil
}
