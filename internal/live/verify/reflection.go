package verify

import (
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"fmt"
	"io"
	"net/http"
	"strings"
)

// The numbers of fields in reflection.proto and descriptor.proto.
const (
	askSymbol, askServices                              = 4, 7
	answerFiles, answerServices                         = 4, 6
	firstField                                          = 1 // a descriptor's name, or an answer's list
	filePackage, fileMessages, fileServices             = 2, 4, 6
	serviceMethods                                      = 2
	methodInput, methodOutput, methodOptions            = 2, 3, 4
	methodStreamsIn, methodStreamsOut, optionIdempotent = 5, 6, 34
	messageFields, messageNested, messageOptions        = 2, 3, 7
	optionMapEntry                                      = 7
	fieldNumber, fieldLabel, fieldType, fieldTypeName   = 3, 4, 5, 6
	fieldJSONName                                       = 10

	labelRepeated, noSideEffects = 3, 1
)

// scalarNames are those that grpcadapter uses.
var scalarNames = map[uint64]string{1: "double", 3: "int64", 4: "uint64", 8: "bool", 9: "string", 12: "bytes"}

// refusalsOfGRPC gives the HTTP status that means the same as a code of gRPC.
var refusalsOfGRPC = map[string]int{"16": http.StatusUnauthorized, "7": http.StatusForbidden}

// A method is one of a gRPC service.
type method struct {
	service, name     string
	readOnly, streams bool
	request, response fields
}

// fields spells each field of a message and of those in it, by its path of JSON names, as "repeated string = 5".
type fields map[string]string

func onlyHTTP2() http.RoundTripper {
	transport := &http.Transport{Proxy: http.ProxyFromEnvironment, Protocols: new(http.Protocols)}
	transport.Protocols.SetHTTP2(true)
	transport.Protocols.SetUnencryptedHTTP2(true)
	return transport
}

// ask sends one question to the server's reflection.
func (e *Endpoint) ask(ctx context.Context, pinned *pinnedTransport, question message) (message, error) {
	const headerSize = 5
	frame := append(binary.BigEndian.AppendUint32([]byte{0}, uint32(len(question))), question...) //nolint:gosec // a name is short
	address := e.url.Scheme + "://" + e.url.Host + "/grpc.reflection.v1.ServerReflection/ServerReflectionInfo"
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, address, bytes.NewReader(frame))
	if err != nil {
		return nil, err
	}
	request.Header = http.Header{"Content-Type": {"application/grpc"}, "Te": {"trailers"}}
	response, err := (&http.Client{Transport: pinned}).Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	if err != nil {
		return nil, err
	}
	status := cmp.Or(response.Header.Get("Grpc-Status"), response.Trailer.Get("Grpc-Status"))
	if refused := refusalsOfGRPC[status]; refused != 0 {
		pinned.refuse(refused, response)
	}
	if status != "0" || len(answer) < headerSize {
		return nil, fmt.Errorf("the server's reflection answers %d, with gRPC status %q", response.StatusCode, status)
	}
	return answer[headerSize:], nil
}

func (e *Endpoint) reflect(ctx context.Context, pinned *pinnedTransport) (*Listing, error) {
	services, err := e.ask(ctx, pinned, textField(askServices, "*"))
	if err != nil {
		return nil, err
	}
	listing := &Listing{methods: []method{}}
	for _, service := range services.part(answerServices).all(firstField) {
		name := service.text(firstField)
		if strings.HasPrefix(name, "grpc.") {
			continue // reflection and health
		}
		answer, err := e.ask(ctx, pinned, textField(askSymbol, name))
		if err != nil {
			return nil, err
		}
		listing.methods = append(listing.methods, methodsOf(name, answer.part(answerFiles).all(firstField))...)
	}
	return listing, nil
}

// types holds descriptors of messages by their full names.
type types map[string]message

func (t types) add(scope string, descriptors []message) {
	for _, described := range descriptors {
		name := scope + "." + described.text(firstField)
		t[name] = described
		if len(name) < maxName {
			t.add(name, described.all(messageNested))
		}
	}
}

// maxName and maxFields bound what a server's description can make of itself by nesting and by cycles.
const maxName, maxFields = 2000, 20_000

func methodsOf(service string, files []message) (methods []method) {
	known := types{}
	for _, file := range files {
		known.add("."+file.text(filePackage), file.all(fileMessages))
	}
	for _, file := range files {
		for _, described := range file.all(fileServices) {
			if file.text(filePackage)+"."+described.text(firstField) != service {
				continue
			}
			for _, m := range described.all(serviceMethods) {
				methods = append(methods, method{
					service: service, name: m.text(firstField),
					readOnly: m.part(methodOptions).number(optionIdempotent) == noSideEffects, streams: m.number(methodStreamsIn)+m.number(methodStreamsOut) > 0,
					request: known.flatten(fields{}, "", m.text(methodInput)), response: known.flatten(fields{}, "", m.text(methodOutput)),
				})
			}
		}
	}
	return methods
}

func (t types) flatten(into fields, prefix, name string) fields {
	for _, field := range t[name].all(messageFields) {
		path, number, label := prefix+field.text(fieldJSONName), field.number(fieldNumber), ""
		if entry := t[field.text(fieldTypeName)]; entry.part(messageOptions).number(optionMapEntry) == 1 && len(entry.all(messageFields)) == 2 {
			label, field = "map of ", entry.all(messageFields)[1]
		} else if field.number(fieldLabel) == labelRepeated {
			label = "repeated "
		}
		kind := cmp.Or(scalarNames[field.number(fieldType)], fmt.Sprint("type ", field.number(fieldType)))
		switch inner := field.text(fieldTypeName); {
		case inner == "."+anyJSON:
			kind = anyJSON
		case t[inner] != nil && len(path) < maxName && len(into) < maxFields:
			kind = "message"
			into[path] = "" // it counts towards the bound
			t.flatten(into, path+".", inner)
		}
		into[path] = fmt.Sprintf("%s%s = %d", label, kind, number)
	}
	return into
}
