package flow

// Selected reports whether a field of the symbolic struct v has been read.
// Further names select within it.
func (v *Value) Selected(names ...string) bool {
	o := v.Obj
	for _, name := range names {
		if o == nil {
			return false
		}
		if o = o.find(name); o != nil && o.base != nil && o.base.Obj != nil {
			o = o.base.Obj
		}
	}
	return o != nil
}
