// Package toolsets groups the board's tools.
package toolsets

import (
	"github.com/mark3labs/mcp-go/server"

	"example.com/libraries/readonlymode/servers/internal/kanban/api"
)

type Toolset struct {
	Name       string
	readOnly   bool
	readTools  []server.ServerTool
	writeTools []server.ServerTool
}

func (t *Toolset) AddReadTools(tools ...server.ServerTool) *Toolset {
	t.readTools = append(t.readTools, tools...)
	return t
}

func (t *Toolset) AddWriteTools(tools ...server.ServerTool) *Toolset {
	t.writeTools = append(t.writeTools, tools...)
	return t
}

func (t *Toolset) Register(s *server.MCPServer) {
	s.AddTools(t.readTools...) // want `still-writes: .*tool "board_archive_card"`
	if !t.readOnly {
		s.AddTools(t.writeTools...) // want `still-writes: .*tool "board_delete_label"`
	}
}

func Default(client *api.Client, readOnly bool) []*Toolset {
	cards := &Toolset{Name: "cards", readOnly: readOnly}
	cards.AddReadTools(
		searchCards(client),
		archiveCard(client),
	).AddWriteTools(
		createCard(client),
		deleteCard(client),
	)

	discussion := &Toolset{Name: "discussion", readOnly: readOnly}
	discussion.AddReadTools(comments(client, readOnly), watchers(client, readOnly))

	labels := &Toolset{Name: "labels"}
	labels.AddWriteTools(deleteLabel(client))

	return []*Toolset{cards, discussion, labels}
}
