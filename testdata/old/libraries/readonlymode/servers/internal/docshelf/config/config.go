// Package config reads docshelf's settings from the environment.
package config

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
)

type Config struct {
	Root, CacheDir, AuditLog string
	ReadOnly                 bool
}

func Load() (*Config, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return nil, err
	}
	cfg := &Config{
		Root:     os.Getenv("DOCSHELF_ROOT"),
		CacheDir: filepath.Join(cache, "docshelf"),
		AuditLog: filepath.Join(cache, "docshelf", "audit.log"),
		ReadOnly: envBool("DOCSHELF_READONLY"),
	}
	if cfg.Root == "" {
		return nil, errors.New("DOCSHELF_ROOT is not set")
	}
	return cfg, os.MkdirAll(cfg.CacheDir, 0o700)
}

func envBool(name string) bool {
	switch strings.ToLower(os.Getenv(name)) {
	case "1", "true", "yes", "on":
		return true
	}
	return false
}
