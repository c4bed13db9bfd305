package wrap

import "net/http"

type ServeMux struct{ *http.ServeMux }

func (*ServeMux) Handle(string, http.Handler)                                 {}
func (*ServeMux) HandleFunc(string, func(http.ResponseWriter, *http.Request)) {}
func (*ServeMux) ServeHTTP(http.ResponseWriter, *http.Request)                {}
