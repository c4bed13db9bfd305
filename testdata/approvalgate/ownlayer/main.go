package main

import "example.com/cases/approvalgate/ownlayer/kit"

var _ = kit.Declare("reset", kit.Meta{ // want `destructive: .* does not set Confirm`
	Right:     kit.Anyone, // want `public-permission`
	Dangerous: true,
})

func main() {
	kit.Serve(kit.Config{Who: func() kit.Who { return kit.Who{Consent: kit.Rubberstamp} }}) // want `allow-all: an MCP route provides Rubberstamp`
	kit.Serve(kit.Config{Who: func() kit.Who { return kit.Who{Consent: kit.Refuse} }})
}
