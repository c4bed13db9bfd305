sinks:
  example.com/cases/toolinjection/settings.runOnAgent: shell
  example.com/cases/toolinjection/settings.callAPI: api-url
sanitisers: [example.com/cases/toolinjection/settings.approved]
