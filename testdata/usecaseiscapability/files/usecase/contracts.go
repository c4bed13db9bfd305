package usecase

var (
	Only        = Variable
	OneContract = ShowContract
	TwoContract = ShowContract // want `second-contract: .* TwoContract, beside OneContract`
)
