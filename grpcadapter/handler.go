// Package grpcadapter serves capabilities as a gRPC service, with typed messages and server reflection.
//
// [ToMethod] makes a method of a contract, [NewHandler] serves the methods as an OAuth resource server, and [Proto]
// writes their .proto file. The schemas, the gates and the error codes are those of mcpadapter.
package grpcadapter

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"net/http"
	"strings"

	"connectrpc.com/connect"
	"connectrpc.com/grpcreflect"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"
	"google.golang.org/protobuf/types/dynamicpb"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/mcplint/mcplint/capability"
	"github.com/mcplint/mcplint/internal/serve"
	"github.com/mcplint/mcplint/internal/serve/tags"
)

// The metadata of a failure.
const (
	codeKey    = "Error-Code"
	messageKey = "Approval-Message-Bin"
)

// PublicPaths returns the patterns to mount the handler on, outside the app's session check: those of the service,
// of reflection and of the metadata. It is given the Name and Version of the Config, and the path of its Resource.
func PublicPaths(name, version, resourcePath string) []string {
	return []string{
		"/" + tags.ServiceName(name, version) + "/", "/" + grpcreflect.ReflectV1ServiceName + "/", "/" + grpcreflect.ReflectV1AlphaServiceName + "/",
		serve.MetadataPathFor(resourcePath),
	}
}

// NewHandler returns a handler for the methods and for server reflection, which needs a token too; see [PublicPaths].
// It speaks gRPC, which needs HTTP/2, and also gRPC-Web and Connect. The name "notes" and the
// version 1.4.0 give the service notes.v1.NotesService.
//
// A faulty method, a type that protobuf cannot carry, or a version that is not semantic is an error.
// Unset auth is not: the handler then refuses every call, and logs what is missing.
func NewHandler[V any](cfg Config[V], methods ...Method[V]) (_ http.Handler, err error) {
	defer func() { err = serve.Prefixed(packageName, err) }()
	service, err := newService(&cfg, methods)
	if err != nil {
		return nil, err
	}
	guard, err := serve.NewGuard(cfg.shared(), service.operations())
	if err != nil {
		return nil, err
	} else if guard.Unset != nil {
		return guard.Unset, nil
	}
	s := &server[V]{Guard: guard, service: service, mux: http.NewServeMux()}
	for i := range service.methods {
		s.addMethod(&service.methods[i], service.file.Services().Get(0).Methods().Get(i))
	}
	s.handle("/", new(serve.Operation[V]), s.refuseUnknown)
	return guard.Around(s.mux), s.addReflection()
}

type server[V any] struct {
	*serve.Guard[V]
	*service[V]
	mux *http.ServeMux
}

// An admission is a request whose token is good. Its message has not been read yet.
type admission struct {
	claims capability.Claims
	hasRun bool
}

type admissionKey struct{}

var (
	errUnreadable = &capability.Error{Code: capability.CodeInvalidInput, Message: "The message is malformed or too large."}
	errNoMethod   = &capability.Error{Code: "not_found", Message: "The service has no such method. Server reflection lists those that it has."}

	errorWriter = connect.NewErrorWriter()
)

// handle checks the token before it lets anything read the body.
func (s *server[V]) handle(pattern string, op *serve.Operation[V], next func(http.ResponseWriter, *http.Request, capability.Claims)) {
	s.mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set(serve.VersionHeader, s.version)
		if claims, failure := s.Admit(w, r, op); failure != nil {
			writeFailure(w, r, failure)
		} else {
			next(w, r, claims)
		}
	})
}

func (s *server[V]) refuseUnknown(w http.ResponseWriter, r *http.Request, claims capability.Claims) {
	s.Refused(r.Context(), claims.Subject, "", errNoMethod, errNoMethod)
	writeFailure(w, r, errNoMethod)
}

func (s *server[V]) addMethod(m *Method[V], described protoreflect.MethodDescriptor) {
	procedure := "/" + string(s.name) + "/" + m.name()
	unary := connect.NewUnaryHandler(procedure, func(ctx context.Context, request *connect.Request[incoming]) (*connect.Response[outgoing], error) {
		return s.run(ctx, m, request, &outgoing{described: described.Output()})
	}, connect.WithSchema(described), s.bodyLimit(), codecs, connect.WithRequestInitializer(func(_ connect.Spec, request any) error {
		request.(*incoming).message = dynamicpb.NewMessage(described.Input())
		return nil
	}))
	s.handle(procedure, &m.op, func(w http.ResponseWriter, r *http.Request, claims capability.Claims) {
		admitted := &admission{claims: claims}
		r = r.WithContext(context.WithValue(r.Context(), admissionKey{}, admitted))
		if failure := s.bufferBody(w, r); failure != nil {
			s.Refused(r.Context(), claims.Subject, m.op.Name, failure, failure)
			writeFailure(w, r, failure)
		} else if unary.ServeHTTP(w, r); !admitted.hasRun {
			s.Refused(r.Context(), claims.Subject, m.op.Name, errUnreadable, errUnreadable)
		}
	})
}

// bufferBody holds a body to the limit before Connect does, whose refusal has no code of ours.
func (s *server[V]) bufferBody(w http.ResponseWriter, r *http.Request) *capability.Error {
	limit := s.MaxBodyBytes
	if strings.HasPrefix(r.Header.Get("Content-Type"), "application/grpc") {
		const frameHeader = 5
		limit = max(limit, limit+frameHeader) // unless that overflows
	}
	body, err := serve.ReadBody(w, r, limit)
	r.Body = io.NopCloser(bytes.NewReader(body))
	failure, _ := errors.AsType[*capability.Error](err)
	return failure
}

func (s *server[V]) run(ctx context.Context, m *Method[V], request *connect.Request[incoming], response *outgoing) (*connect.Response[outgoing], error) {
	admitted := ctx.Value(admissionKey{}).(*admission)
	admitted.hasRun = true
	call := serve.Call{Claims: admitted.claims, Human: serve.Repeater{}, State: request.Header().Get(serve.ApprovalHeader), Encode: func(view any) error {
		return m.op.Output.ReadView(view, func(value any) (err error) {
			response.wire, err = m.response.appendWire(nil, value)
			return err
		})
	}}
	call.SetObject(m.request.arguments(request.Msg))
	if out := s.Run(ctx, &m.op, call); out.Failure != nil {
		return nil, errorOf(out)
	}
	return connect.NewResponse(response), nil
}

func (s *server[V]) bodyLimit() connect.HandlerOption {
	return connect.WithReadMaxBytes(int(s.MaxBodyBytes))
}

func (s *server[V]) addReflection() error {
	files := new(protoregistry.Files)
	reflector := grpcreflect.NewReflector(grpcreflect.NamerFunc(func() []string { return []string{string(s.name)} }), grpcreflect.WithDescriptorResolver(files))
	for _, version := range []func(*grpcreflect.Reflector, ...connect.HandlerOption) (string, http.Handler){grpcreflect.NewHandlerV1, grpcreflect.NewHandlerV1Alpha} {
		pattern, handler := version(reflector, s.bodyLimit())
		s.handle(pattern, new(serve.Operation[V]), func(w http.ResponseWriter, r *http.Request, _ capability.Claims) { handler.ServeHTTP(w, r) })
	}
	return errors.Join(files.RegisterFile(structpb.File_google_protobuf_struct_proto), files.RegisterFile(s.file))
}

// codes goes by HTTP's status, so that one table gives an error's place in both protocols.
var codes = map[int]connect.Code{
	http.StatusBadRequest: connect.CodeInvalidArgument, http.StatusUnauthorized: connect.CodeUnauthenticated,
	http.StatusForbidden: connect.CodePermissionDenied, http.StatusNotFound: connect.CodeNotFound, http.StatusConflict: connect.CodeAborted,
	http.StatusRequestEntityTooLarge: connect.CodeResourceExhausted, http.StatusTooManyRequests: connect.CodeResourceExhausted,
	http.StatusInternalServerError: connect.CodeInternal, http.StatusServiceUnavailable: connect.CodeUnavailable,
}

func errorOf(out serve.Outcome) *connect.Error {
	code := cmp.Or(codes[serve.Status(out.Failure.Code)], connect.CodeFailedPrecondition)
	if out.Failure == errNoMethod {
		code = connect.CodeUnimplemented // as gRPC prescribes
	}
	err := connect.NewError(code, errors.New(out.Failure.Message))
	err.Meta().Set(codeKey, out.Failure.Code)
	if asked := out.Question; asked != nil {
		err.Meta().Set(serve.ApprovalHeader, asked.State)
		err.Meta().Set(messageKey, connect.EncodeBinaryHeader([]byte(asked.Brief())))
	}
	return err
}

func writeFailure(w http.ResponseWriter, r *http.Request, failure *capability.Error) {
	_ = errorWriter.Write(w, r, errorOf(serve.Outcome{Failure: failure})) // it fails only if the client has gone
}
