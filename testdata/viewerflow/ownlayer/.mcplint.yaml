layer:
  implement: example.com/cases/viewerflow/ownlayer/kit.Bind
