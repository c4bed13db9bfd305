package usecase

var LonelyContract = ShowContract // want `no-capability: .* the contract LonelyContract but no capability`
