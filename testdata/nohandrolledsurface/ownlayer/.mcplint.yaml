layer:
  define-contract: example.com/cases/nohandrolledsurface/ownlayer/kit.Declare
  to-tool: example.com/cases/nohandrolledsurface/ownlayer/bridge.Expose
