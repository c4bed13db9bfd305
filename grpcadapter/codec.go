package grpcadapter

import (
	"connectrpc.com/connect"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/dynamicpb"
)

// An incoming message keeps the fault of its decoding, so that the call fails as any with bad input does.
type incoming struct {
	message *dynamicpb.Message
	fault   error
}

// An outgoing message is in protobuf's binary form already.
type outgoing struct {
	described protoreflect.MessageDescriptor
	wire      []byte
}

// codecs replace Connect's own, whose JSON drops unknown fields where every other surface refuses them.
var codecs = connect.WithHandlerOptions(
	connect.WithCodec(binaryCodec{}), connect.WithCodec(jsonCodec("json")), connect.WithCodec(jsonCodec("json; charset=utf-8")),
)

type binaryCodec struct{}

func (binaryCodec) Name() string { return "proto" }

func (binaryCodec) Unmarshal(data []byte, into any) error {
	request := into.(*incoming)
	request.fault = proto.Unmarshal(data, request.message)
	return nil
}

func (binaryCodec) Marshal(message any) ([]byte, error) {
	if response, ok := message.(*outgoing); ok {
		return response.wire, nil
	}
	return proto.Marshal(message.(proto.Message)) // the status of a failure
}

type jsonCodec string

func (c jsonCodec) Name() string { return string(c) }

func (jsonCodec) Unmarshal(data []byte, into any) error {
	request := into.(*incoming)
	request.fault = protojson.Unmarshal(data, request.message)
	return nil
}

func (jsonCodec) Marshal(message any) ([]byte, error) {
	response := message.(*outgoing)
	decoded := dynamicpb.NewMessage(response.described)
	if err := proto.Unmarshal(response.wire, decoded); err != nil {
		return nil, err
	}
	return protojson.Marshal(decoded)
}
