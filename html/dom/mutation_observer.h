// https://dom.spec.whatwg.org/#mutation-observers
#pragma once

#include <span>

#include "html/dom/node.h"

namespace taskwheel::html {

class CharacterData;
struct QualifiedName;
struct MutationObserverOptions;

extern const js::Interface kMutationObserver;
extern const js::Interface kMutationRecord;

struct RegisteredObserver {
  js::Ref<js::Cell> observer;
  std::shared_ptr<const MutationObserverOptions> options;  ///< Shared with its transient copies.
  bool is_transient = false;

  void trace(js::Tracer& tracer) const { tracer(observer); }
};

using NodeSpan = std::span<const js::Ref<Node>>;

void queue_tree_mutation_record(Node& target, NodeSpan added, NodeSpan removed, Node* previous, Node* next);
void queue_attribute_mutation_record(Node& target, const QualifiedName& name, const std::string* old_value);
/// Call before the data changes.
void queue_character_data_mutation_record(CharacterData& target);

/// Keeps a removed subtree observed until the next delivery.
void add_transient_observers(Node& removed, Node& old_parent);

}  // namespace taskwheel::html
