package rule

import "strings"

// A Set is a list of rules.
type Set []*Rule

// Names returns every RULE and RULE/CHECK.
func (s Set) Names() []string {
	var names []string
	for _, r := range s {
		names = append(names, r.Name)
		for _, check := range r.Checks {
			names = append(names, r.Name+"/"+check.Name)
		}
	}
	return names
}

// Lookup returns the rule and the checks that RULE or RULE/CHECK stands for, or nil.
func (s Set) Lookup(name string) (*Rule, []*Check) {
	ruleName, checkName, narrowed := strings.Cut(name, "/")
	for _, r := range s {
		if r.Name != ruleName {
			continue
		}
		if !narrowed {
			return r, r.Checks
		}
		for _, check := range r.Checks {
			if check.Name == checkName {
				return r, []*Check{check}
			}
		}
	}
	return nil, nil
}
