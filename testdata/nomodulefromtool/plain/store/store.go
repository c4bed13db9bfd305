package store

import "os"

type Files struct{}

func (Files) Load(name string) error {
	_, err := os.ReadFile(name)
	return err
}
