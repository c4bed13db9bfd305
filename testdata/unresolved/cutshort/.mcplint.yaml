gaps:
  - {name: "route:/mcp", reason: the case is about the guard}
