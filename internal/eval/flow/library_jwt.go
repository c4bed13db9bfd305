package flow

import "strings"

// isFilledWhole reports whether a map that a library fills from source is an empty one for the claims of a token.
// All that it then holds derives from the credential.
func isFilledWhole(table, source *Value) bool {
	return len(table.Obj.children) == 0 && source.Has(FromCredential) && strings.HasSuffix(table.Type.Name, "Claims")
}
