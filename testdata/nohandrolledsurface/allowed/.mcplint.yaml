allow-hand-rolled: [./legacy/...]
