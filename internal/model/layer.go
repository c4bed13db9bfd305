package model

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mcplint/mcplint/internal/project/config"
	"github.com/mcplint/mcplint/internal/summary"
)

// The library that mcplint ships.
const (
	libraryModule     = config.LibraryModule
	CapabilityPackage = libraryModule + "/capability"
	AdapterPackage    = libraryModule + "/mcpadapter"
	RESTPackage       = libraryModule + "/restadapter"
	GRPCPackage       = libraryModule + "/grpcadapter"
	WebMCPPackage     = libraryModule + "/webmcp"
)

var libraryPackages = []string{CapabilityPackage, AdapterPackage, RESTPackage, GRPCPackage, WebMCPPackage, libraryModule + "/internal/serve"}

// IsLibrary reports whether a package is part of that library. It is described,
// never evaluated, even where it is own code.
func IsLibrary(pkg string) bool {
	return strings.HasPrefix(pkg, libraryModule) && slices.ContainsFunc(libraryPackages, func(top string) bool { return pkg == top || strings.HasPrefix(pkg, top+"/") })
}

// A Layer names the parts of the capability layer: mcplint's, or a team's of the same shape.
type Layer struct {
	Package, Adapter string // import paths

	DefineContract, Implement, Run, ToTool, NewHandler string // function IDs
	AllowAll                                           string // a variable
	Public                                             string // the permission that everyone holds

	fields                       map[string]string
	ContractType, CapabilityType string
}

// NewLayer returns the layer that the settings describe.
func NewLayer(settings config.Layer, packages []*summary.Package) *Layer {
	l := &Layer{fields: settings.Fields, Public: cmp.Or(settings.Public, "public")}
	l.Package = cmp.Or(settings.Package, summary.PackageOf(settings.DefineContract), summary.PackageOf(settings.Implement), CapabilityPackage)
	l.Adapter = cmp.Or(settings.Adapter, summary.PackageOf(settings.ToTool), AdapterPackage)
	l.DefineContract = cmp.Or(settings.DefineContract, l.Package+".DefineContract")
	l.Implement = cmp.Or(settings.Implement, l.Package+".Implement")
	l.AllowAll = cmp.Or(settings.AllowAll, l.Package+".AllowAll")
	l.ToTool = cmp.Or(settings.ToTool, l.Adapter+".ToTool")
	l.NewHandler = cmp.Or(settings.NewHandler, l.Adapter+".NewHandler")
	l.ContractType = cmp.Or(resultType(l.DefineContract, packages), l.Package+".Contract")
	l.CapabilityType = cmp.Or(resultType(l.Implement, packages), l.Package+".Capability")
	l.Run = cmp.Or(settings.Run, l.CapabilityType+"."+l.Field("Run"))
	return l
}

// resultType returns the ID of the type that a function returns, if any package names the function.
func resultType(id string, packages []*summary.Package) string {
	if strings.HasPrefix(id, CapabilityPackage+".") {
		return ""
	}
	for _, p := range packages {
		var sig *summary.Type
		if fn := p.Func(id); fn != nil {
			sig = fn.Signature()
		} else if i := slices.IndexFunc(p.Callees, func(c *summary.Callee) bool { return c.ID == id }); i >= 0 {
			sig = p.Callees[i].Signature()
		}
		if sig != nil && len(sig.Results) > 0 {
			return sig.TypeOf(sig.Results[0]).Deref().ID
		}
	}
	return ""
}

// Field returns the layer's name for a field or method of mcplint's library.
func (l *Layer) Field(name string) string { return cmp.Or(l.fields[name], name) }

// IsContract reports whether t is a contract, or a pointer to one.
func (l *Layer) IsContract(t *summary.Type) bool { return t.Is(l.ContractType) }

// IsCapability reports whether t is a capability, or a pointer to one.
func (l *Layer) IsCapability(t *summary.Type) bool { return t.Is(l.CapabilityType) }

// Owns reports whether a package is part of the layer itself.
func (l *Layer) Owns(pkg string) bool { return pkg == l.Package || pkg == l.Adapter || IsLibrary(pkg) }

// IsAdapter reports whether a package is the layer's adapter, or one of the library's.
func (l *Layer) IsAdapter(pkg string) bool {
	return pkg == l.Adapter || IsLibrary(pkg) && pkg != CapabilityPackage
}
