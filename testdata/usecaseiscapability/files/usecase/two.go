package usecase

var (
	First  = Variable
	Second = Variable // want `second-capability: .* Second, beside First`
)
