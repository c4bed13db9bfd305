package malformed

func comments() {
	/* want `ignore/unknown-rule: .* names no rule` */ //mcplint:ignore
	/* want `ignore/unknown-rule: .* names no rule` */ //mcplint:ignored ignore reason
	/* want `unknown rule or check "ignroe"; the nearest is "ignore"` */ //mcplint:ignore ignroe a reason
	/* want `unknown rule or check "ignore/unsued"; the nearest is "ignore/unused"` */ //mcplint:ignore ignore/unsued a reason
	/* want `ignore/binding: .* "ignore"` */ //mcplint:ignore ignore a reason
	/* want `ignore/binding` `ignore/no-reason` */ //mcplint:ignore ignore --

	// Prose may mention //mcplint:ignore.
	_ = "//mcplint:ignore nor is a string a comment"
}
