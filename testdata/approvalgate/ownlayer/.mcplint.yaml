layer:
  define-contract: example.com/cases/approvalgate/ownlayer/kit.Declare
  new-handler: example.com/cases/approvalgate/ownlayer/kit.Serve
  allow-all: example.com/cases/approvalgate/ownlayer/kit.Rubberstamp
  public: anyone
  fields: {NeedsApproval: Confirm, Destructive: Dangerous, Permission: Right, Approval: Consent, Caller: Who}
