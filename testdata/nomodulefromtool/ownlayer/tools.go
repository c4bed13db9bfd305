package ownlayer

import (
	"context"

	"example.com/cases/nomodulefromtool/ownlayer/billing"
	"example.com/cases/nomodulefromtool/ownlayer/kit"
)

var (
	showDecl   = kit.Declare[string, []byte]("show", kit.Spec{ReadOnly: true})
	swapDecl   = kit.Declare[string, []byte]("swap", kit.Spec{ReadOnly: true})
	directDecl = kit.Declare[string, []byte]("direct", kit.Spec{ReadOnly: true})
	show       = kit.Bind(showDecl, billing.Invoice)
)

func Tools() []kit.Tool {
	return []kit.Tool{
		kit.Expose(showDecl, kit.Options{}, show.Invoke),
		kit.Expose(swapDecl, kit.Options{}, show.Invoke), // want `wrong-capability: .*"swap"`
		kit.Expose(directDecl, kit.Options{}, func(ctx context.Context, who kit.Who[billing.User], id string) ([]byte, error) { // want `calls-module: .*"direct".*module billing` `no-capability: .*"direct"`
			return billing.Invoice(ctx, who.Viewer, id)
		}),
	}
}
