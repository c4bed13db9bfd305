sinks:
  example.com/cases/toolinjection/settings.runOnAgent: shell
sanitisers: [example.com/cases/toolinjection/settings.approved]
