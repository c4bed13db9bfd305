package schema

import "github.com/mcplint/mcplint/internal/summary"

// FaultKind tells what went wrong on the way from the source to the JSON.
type FaultKind uint8

// The kinds of fault.
const (
	BadJSON       FaultKind = iota // raw JSON does not parse
	Unmarshalable                  // the library will not marshal the value
	TagRejected                    // inference fails on a struct tag
	TagMisread                     // inference takes a struct tag to mean something else
	TypeRejected                   // inference fails on a type
	TypeMisread                    // the inferred schema is not how encoding/json treats the type
)

// A Fault is a mistake that the JSON alone does not show. Where one stops
// inference, the tree has the schema that was meant, as far as that is clear.
type Fault struct {
	Kind    FaultKind
	Pos     summary.Position
	Field   *Field // nil if it is not about one
	Problem string // what is wrong and what follows from it, as a clause
	Remedy  string
	// Tag is the whole struct tag that Field should have, if that is certain.
	Tag *string

	// The fault is gone if code later gives the keyword another value than inferred.
	keyword  string
	inferred *Node
}

// Faults returns the faults in the tree.
func (n *Node) Faults() []Fault {
	var faults []Fault
	n.Each(func(part *Node) {
		for _, fault := range part.OwnFaults {
			if fault.keyword == "" || Equal(part.Get(fault.keyword), fault.inferred) {
				faults = append(faults, fault)
			}
		}
	})
	return faults
}

// Fail records a fault on a node under construction, and returns the node.
func (n *Node) Fail(fault Fault) *Node {
	if !fault.Pos.IsValid() {
		fault.Pos = n.Pos
	}
	n.OwnFaults = append(n.OwnFaults, fault)
	return n
}

// FailUnlessPatched records a fault that a later assignment to the keyword mends.
func (n *Node) FailUnlessPatched(keyword string, fault Fault) {
	fault.keyword, fault.inferred = keyword, n.Get(keyword)
	n.Fail(fault)
}

// Rejected reports whether a fault stops inference.
func (f Fault) Rejected() bool { return f.Kind == TagRejected || f.Kind == TypeRejected }
