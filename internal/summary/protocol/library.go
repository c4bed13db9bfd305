package protocol

import (
	"go/ast"
	"path"
	"regexp"
	"strconv"
	"strings"
)

var (
	libraryPath  = regexp.MustCompile(`(?i)(^|[^a-z]|go)mcp|mcp($|[^a-z])|modelcontextprotocol|foxy-contexts`)
	majorVersion = regexp.MustCompile(`/v\d+$`)
	separators   = strings.NewReplacer("-", "", "_", "", ".", "")

	// Names end where they do because a client may use a server's parts, as in NewStdioServerTransport.
	serverMaker = regexp.MustCompile(`^(New|Must|Create|Run|Start)\w*Server(Builder|With\w+)?$|^New(MCP|\w*HTTP|SSE)?Handler$|^(ListenAnd)?Serve(Stdio|HTTP|SSE)?$`)
	plainMaker  = regexp.MustCompile(`^New(Builder)?$`)
	servingCall = regexp.MustCompile(`^(ListenAnd)?Serve(Stdio|HTTP|SSE)?$|^Mount$`)
	toolAdder   = regexp.MustCompile(`^(Add|Register)\w*Tools?$|^(To|With)Tool$`)
)

// IsLibrary reports whether an import path says that the package is about MCP.
func IsLibrary(importPath string) bool { return libraryPath.MatchString(importPath) }

// A library is an import of a package that is about MCP.
type library struct{ path, alias string }

func librariesOf(file *ast.File) []library {
	var libraries []library
	for _, spec := range file.Imports {
		if imported, _ := strconv.Unquote(spec.Path.Value); IsLibrary(imported) {
			lib := library{path: imported}
			if spec.Name != nil {
				lib.alias = spec.Name.Name
			}
			libraries = append(libraries, lib)
		}
	}
	return libraries
}

func (l library) folder() string { return path.Base(majorVersion.ReplaceAllString(l.path, "")) }

// isNamed allows for a folder that is no identifier, such as go-mcp for package mcp.
func (l library) isNamed(name string) bool {
	if l.alias != "" {
		return l.alias == name
	}
	return l.folder() == name || IsLibrary(name) && strings.ContainsAny(l.folder(), "-.") && strings.Contains(separators.Replace(l.folder()), separators.Replace(name))
}

// member returns the library and the name that an expression selects from it, if it does.
func (r *reader) member(expr ast.Expr) (lib library, name string, ok bool) {
	qualifier := "."
	switch expr := expr.(type) {
	case *ast.IndexExpr:
		return r.member(expr.X)
	case *ast.IndexListExpr:
		return r.member(expr.X)
	case *ast.Ident:
		name = expr.Name
	case *ast.SelectorExpr:
		qualifier, name = identifier(expr.X), expr.Sel.Name
	}
	for _, lib := range r.libraries {
		if lib.isNamed(qualifier) {
			return lib, name, true
		}
	}
	return library{}, "", false
}

func (r *reader) readLibraryUse(node ast.Node) {
	switch node := node.(type) {
	case *ast.AssignStmt:
		if call, ok := node.Rhs[0].(*ast.CallExpr); ok {
			if lib, name, ok := r.member(call.Fun); ok && plainMaker.MatchString(name) {
				r.made[identifier(node.Lhs[0])] = lib.path
			}
		}
	case *ast.CompositeLit:
		if lib, name, ok := r.member(node.Type); ok && (name == "Server" || name == "MCPServer") {
			r.note(MakesServer, lib.path, node)
		}
	case *ast.CallExpr:
		r.readLibraryCall(node)
	}
}

func (r *reader) readLibraryCall(call *ast.CallExpr) {
	if lib, name, ok := r.member(call.Fun); ok {
		forServers := lib.folder() == "server" || lib.folder() == "app"
		if serverMaker.MatchString(name) || forServers && plainMaker.MatchString(name) {
			r.note(MakesServer, lib.path, call)
		} else if toolAdder.MatchString(name) {
			r.note(AddsTool, lib.path, call)
		}
		return
	}
	method, ok := call.Fun.(*ast.SelectorExpr)
	if !ok {
		return
	}
	// What a plain New makes shows in how it is used.
	receiver, adds := identifier(method.X), toolAdder.MatchString(method.Sel.Name)
	if maker := r.made[receiver]; receiver != "" && maker != "" && (adds || servingCall.MatchString(method.Sel.Name)) {
		r.note(MakesServer, maker, call)
	} else if adds {
		r.note(AddsTool, r.libraries[0].path, call)
	}
}

// identifier returns the name that an expression is, or "".
func identifier(expr ast.Expr) string {
	if name, ok := expr.(*ast.Ident); ok {
		return name.Name
	}
	return ""
}
