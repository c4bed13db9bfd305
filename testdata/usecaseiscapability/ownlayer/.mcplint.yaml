layer:
  define-contract: example.com/cases/usecaseiscapability/ownlayer/kit.Declare
  implement: example.com/cases/usecaseiscapability/ownlayer/kit.Bind
