package capability

// A File is an image, a recording or any other bytes in a use-case's output or input. It may be the whole
// output, or lie anywhere in it. Each adapter sends it in its protocol's own way.
type File struct {
	Name      string `json:"name,omitempty"`
	MediaType string `json:"media_type"` // such as "image/png"
	Data      []byte `json:"data,omitempty"`
}
