layer:
  define-contract: example.com/cases/nomodulefromtool/ownlayer/kit.Declare
  implement: example.com/cases/nomodulefromtool/ownlayer/kit.Bind
  to-tool: example.com/cases/nomodulefromtool/ownlayer/kit.Expose
  fields: {Run: Invoke}
modules: [./billing]
