package surface

// A HintSyntax tells how code on an SDK writes a tool's hints, so that a fix can add them.
type HintSyntax struct {
	Package, PackageName string
	// ToolType has the field AnnotationsField, of AnnotationsType, with Fields in the order of [HintNames].
	ToolType, AnnotationsField, AnnotationsType string
	Fields                                      [4]string
	// Builder is the function that makes a tool from Options, in the same order.
	// It is empty where tools are struct literals.
	Builder string
	Options [4]string
}

// HintSyntax returns how hints are written on s. It is not known for the adapter,
// nor for versions of mcp-go without an option for each hint.
func (s *SDK) HintSyntax() (HintSyntax, bool) {
	syntax := HintSyntax{
		Package: s.Module + "/mcp", PackageName: "mcp",
		ToolType: "Tool", AnnotationsField: "Annotations", AnnotationsType: "ToolAnnotations", Fields: hintFields,
	}
	if s.Name == MCPGo {
		syntax.Builder, syntax.AnnotationsType = "NewTool", "ToolAnnotation"
		for i, field := range hintFields {
			syntax.Options[i] = "With" + field + "Annotation"
		}
	}
	return syntax, s.Name == GoSDK || s.Name == MCPGo && s.Since("v0.27.0")
}
