// https://dom.spec.whatwg.org/#interface-characterdata
#pragma once

#include "html/dom/node.h"

namespace taskwheel::html {

class CharacterData : public Node {
 public:
  static const js::Interface kInterface;

  CharacterData(Type type, Document& document, std::string data) : Node(type, &document), data_(std::move(data)) {}

  [[nodiscard]] const std::string& data() const { return data_; }
  void set_data(std::string data);

  // Offsets and counts are in UTF-16 code units.
  [[nodiscard]] std::uint32_t length() const;
  [[nodiscard]] std::string substring_data(std::uint32_t offset, std::uint32_t count) const;
  void replace_data(std::uint32_t offset, std::uint32_t count, std::string_view data);
  void append_data(std::string_view data);

  [[nodiscard]] std::optional<std::string> node_value() const override { return data_; }
  void set_node_value(const std::string& value) override { set_data(value); }

 private:
  [[nodiscard]] std::u16string units_reaching(std::uint32_t offset) const;
  void did_change_data();

  std::string data_;
};

class Text final : public CharacterData {
 public:
  static const js::Interface kInterface;

  Text(Document& document, std::string data) : CharacterData(Type::Text, document, std::move(data)) {}

  js::Ref<Text> split(std::uint32_t offset);
  [[nodiscard]] std::string whole_text() const;
  [[nodiscard]] std::string node_name() const override { return "#text"; }
  [[nodiscard]] std::optional<std::string> inspect() const override { return "#text \"" + data() + '"'; }

 private:
  js::Ref<Node> clone_single(Document& into) const override;
};

class Comment final : public CharacterData {
 public:
  static const js::Interface kInterface;

  Comment(Document& document, std::string data) : CharacterData(Type::Comment, document, std::move(data)) {}

  [[nodiscard]] std::string node_name() const override { return "#comment"; }
  [[nodiscard]] std::optional<std::string> inspect() const override { return "<!--" + data() + "-->"; }

 private:
  js::Ref<Node> clone_single(Document& into) const override;
};

class ProcessingInstruction final : public CharacterData {
 public:
  static const js::Interface kInterface;

  ProcessingInstruction(Document& document, std::string target, std::string data)
      : CharacterData(Type::ProcessingInstruction, document, std::move(data)), target_(std::move(target)) {}

  [[nodiscard]] std::string node_name() const override { return target_; }

 private:
  js::Ref<Node> clone_single(Document& into) const override;

  std::string target_;
};

}  // namespace taskwheel::html
