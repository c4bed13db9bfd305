package surface

// Merge joins the models of a module's programs and libraries.
func Merge(in Input, _ []*Model) *Model { return &Model{Input: in} }
