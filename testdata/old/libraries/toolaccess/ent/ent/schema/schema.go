// Package schema is what the folder above is generated from, by "go run entgo.io/ent/cmd/ent generate ./ent/schema".
package schema

import (
	"entgo.io/ent"
	"entgo.io/ent/schema/edge"
	"entgo.io/ent/schema/field"
)

type Board struct{ ent.Schema }

func (Board) Fields() []ent.Field { return []ent.Field{field.String("org_id")} }

func (Board) Edges() []ent.Edge { return []ent.Edge{edge.To("cards", Card.Type)} }

type Card struct{ ent.Schema }

func (Card) Edges() []ent.Edge {
	return []ent.Edge{edge.From("board", Board.Type).Ref("cards").Unique()}
}
