// https://tc39.es/ecma262/#sec-modules
// Imports and exports become ModuleEntries; the tree keeps only what they declare and evaluate.
#include <fmt/core.h>

#include "engine/lowering/syntax/parser.h"

namespace taskwheel::lowering {

Node* Parser::module_item() {
  if (at(Tok::Export)) return export_declaration();
  if (!at(Tok::Import)) return statement_list_item();
  const Tok next = lexer_.peek().type;
  return next == Tok::LeftParen || next == Tok::Dot ? statement() : import_declaration();
}

Node* Parser::import_declaration() {
  auto* node = begin<Declaration>(Kind::Declaration);
  node->type = Declaration::Type::Import;
  ListBuilder declarators(*this);
  const size_t first = module_.imports.size();
  const auto bind = [&](std::optional<std::string> import_name) {
    Variable* local = identifier();
    module_.imports.push_back({0, std::move(import_name), std::string(local->name->text), local->start});
    declarators.add(make_binary(Kind::Declarator, local, local->start, nullptr));
  };
  if (!at(Tok::String)) {
    const bool has_default = at(Tok::Identifier);
    if (has_default) bind("default");
    if (has_default && !accept(Tok::Comma)) {
      // The default import stands alone.
    } else if (accept(Tok::Star)) {
      expect_word("as");
      bind(std::nullopt);
    } else {
      expect(Tok::LeftBrace);
      while (!accept(Tok::RightBrace)) {
        const bool is_renamed = !at(Tok::Identifier) || is_word(lexer_.peek(), "as");
        std::string name = is_renamed ? module_export_name() : std::string(token().name->text);
        if (is_renamed) expect_word("as");
        bind(std::move(name));
        if (!at(Tok::RightBrace)) expect(Tok::Comma);
      }
    }
    expect_word("from");
  }
  const size_t request = module_request();
  for (auto& entry : std::span(module_.imports).subspan(first)) entry.request = request;
  node->declarators = declarators.finish();
  return finish(node);
}

Node* Parser::export_declaration() {
  Node* nothing = begin<Node>(Kind::Empty);
  if (at(Tok::Default)) return export_default();
  if (at(Tok::LeftBrace)) {
    export_list();
    return nothing;
  }
  if (accept(Tok::Star)) {
    const Offset offset = token().start;
    const std::optional<std::string> name = accept_word("as") ? std::optional(module_export_name()) : std::nullopt;
    expect_word("from");
    const size_t request = module_request();
    if (name) {
      claim_export_name(*name, offset);
      module_.indirect_exports.push_back({request, std::nullopt, *name, offset});
    } else {
      module_.star_exports.push_back(request);
    }
    return nothing;
  }
  if (!at(Tok::Function) && !at(Tok::Class) && !at_async_function() && !declaration_type()) unexpected();
  Node* node = statement_list_item();
  for_each_bound_name(node, [&](const Variable& id) {
    claim_export_name(id.name->text, id.start);
    module_.local_exports.push_back({std::string(id.name->text), std::string(id.name->text), id.start});
  });
  return node;
}

Node* Parser::export_default() {
  const Offset offset = token().start;
  claim_export_name("default", offset);
  advance();
  Variable* unnamed = make_variable(Kind::Identifier, names_.intern(kDefaultExportVariable), offset);
  Node* node = nullptr;
  if (at(Tok::Function) || at_async_function()) {
    Function* declared = function(Kind::FunctionDeclaration, true);
    if (!declared->id) declared->id = unnamed;
    node = declared;
  } else if (at(Tok::Class)) {
    node = class_declaration(true);
  } else {
    node = make_declaration(Declaration::Type::Const, unnamed, assignment());
    end_statement();
  }
  for_each_bound_name(node, [&](const Variable& id) {
    module_.local_exports.push_back({"default", std::string(id.name->text), offset});
  });
  return node;
}

void Parser::export_list() {
  expect(Tok::LeftBrace);
  std::vector<ModuleEntries::LocalExport> entries;
  std::optional<Offset> first_string;
  while (!accept(Tok::RightBrace)) {
    const Offset offset = token().start;
    if (at(Tok::String) && !first_string) first_string = offset;
    std::string variable = module_export_name();
    std::string name = accept_word("as") ? module_export_name() : variable;
    claim_export_name(name, offset);
    entries.push_back({std::move(name), std::move(variable), offset});
    if (!at(Tok::RightBrace)) expect(Tok::Comma);
  }
  if (accept_word("from")) {
    const size_t request = module_request();
    for (const auto& entry : entries) {
      module_.indirect_exports.push_back({request, entry.variable, entry.name, entry.offset});
    }
    return;
  }
  if (first_string) throw SyntaxError("A string can only be exported with 'from'", *first_string);
  module_.local_exports.insert(module_.local_exports.end(), entries.begin(), entries.end());
  end_statement();
}

void Parser::claim_export_name(std::string_view name, Offset offset) {
  if (!export_names_.emplace(name).second) throw SyntaxError(fmt::format("Duplicate export of '{}'", name), offset);
}

std::string Parser::module_export_name() {
  return std::string((at(Tok::String) ? literal(Kind::String) : name_as_string())->value);
}

// There is only `{ type: "json" }`.
void Parser::import_attributes() {
  const Offset start = token().start;
  expect(Tok::LeftBrace);
  const auto take = [&](std::string_view text) {
    const bool matches = at_word(text) || (at(Tok::String) && token().value == text);
    if (!matches) throw SyntaxError("The only import attribute is { type: \"json\" }", start);
    advance();
  };
  take("type");
  expect(Tok::Colon);
  take("json");
  accept(Tok::Comma);
  expect(Tok::RightBrace);
}

// The specifier that ends a declaration.
size_t Parser::module_request() {
  if (!at(Tok::String)) unexpected();
  const Literal* specifier = literal(Kind::String);
  const bool is_json = accept(Tok::With);
  if (is_json) import_attributes();
  end_statement();
  const auto [entry, is_new] = request_indices_[is_json].try_emplace(specifier->value, module_.requests.size());
  if (is_new) module_.requests.push_back({std::string(specifier->value), specifier->start, is_json});
  return entry->second;
}

}  // namespace taskwheel::lowering
