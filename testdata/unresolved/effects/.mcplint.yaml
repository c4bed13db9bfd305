effects:
  example.com/cases/unresolved/effects.render: process read
