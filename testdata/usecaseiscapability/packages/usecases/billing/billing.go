package billing

func Charge() {} // want `no-capability: .* Charge`
