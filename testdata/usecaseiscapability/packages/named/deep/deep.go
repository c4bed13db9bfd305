package deep

func Charge() {} // want `no-capability: .* Charge`
