package usecase

func Delete(id string) error { return nil } // want `no-capability: use-case file exports the function Delete, which is no capability`
