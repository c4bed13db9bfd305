preset: audit
