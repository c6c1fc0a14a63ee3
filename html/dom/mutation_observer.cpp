#include "html/dom/mutation_observer.h"

#include <algorithm>

#include "engine/js/bindings.h"
#include "engine/loop/event_loop.h"
#include "html/dom/character_data.h"
#include "html/dom/collections.h"
#include "html/dom/element.h"

namespace taskwheel::html {

struct MutationObserverOptions {
  bool child_list = false;
  bool attributes = false;
  bool character_data = false;
  bool subtree = false;
  bool attribute_old_value = false;
  bool character_data_old_value = false;
  std::optional<std::vector<std::string>> attribute_filter;
};

namespace {

struct MutationRecord final : js::Cell {
  static const js::Interface& kInterface;

  MutationRecord(const char* type, Node& target) : type(type), target(target) {}

  /// The list is made only if a script asks for it.
  struct LazyNodeList {
    Nodes nodes;
    js::Ref<js::ExoticCell> list;

    void trace(js::Tracer& tracer) const { tracer(nodes, list); }
  };

  template <LazyNodeList MutationRecord::*kMember>
  js::Ref<js::ExoticCell> node_list() {
    LazyNodeList& lazy = this->*kMember;
    if (!lazy.list) lazy.list = make_static_node_list(realm(), std::exchange(lazy.nodes, {}));
    return lazy.list;
  }

  void trace(js::Tracer& tracer) const override { tracer(target, added, removed, previous_sibling, next_sibling); }

  const char* type;
  js::Ref<Node> target;
  LazyNodeList added;
  LazyNodeList removed;
  js::Ref<Node> previous_sibling;
  js::Ref<Node> next_sibling;
  js::Value attribute_name = nullptr;
  js::Value attribute_namespace = nullptr;
  js::Value old_value = nullptr;
};

class MutationObserver;

/// A realm's share of the work: which observers have something to hear.
struct Notifier {
  void schedule(MutationObserver& observer);
  void notify_mutation_observers();

  std::vector<js::Ref<MutationObserver>> pending;
  std::uint64_t observers_made = 0;
  bool is_queued = false;
};

class MutationObserver final : public js::Cell {
 public:
  static const js::Interface& kInterface;

  static js::Ref<MutationObserver> construct(js::Realm& realm, js::Callback callback) {
    return realm.make<MutationObserver>(std::move(callback), ++realm.state<Notifier>().observers_made);
  }

  MutationObserver(js::Value callback, std::uint64_t serial) : serial(serial), callback_(std::move(callback)) {}

  void observe(Node& target, const js::Dictionary& init) {
    const auto options = std::make_shared<const MutationObserverOptions>(read_options(init));
    auto& registered = target.rare_data().observers;
    const auto found = std::find_if(registered.begin(), registered.end(),
                                    [this](const auto& each) { return each.observer == this && !each.is_transient; });
    if (found == registered.end()) return add_registration(target, {*this, options});
    const auto replaced = std::exchange(found->options, options);
    unregister(transient_nodes_, [&](const auto& each) { return each.options == replaced; });
  }

  void disconnect() {
    for (auto* nodes : {&nodes_, &transient_nodes_}) {
      unregister(std::exchange(*nodes, {}), [](const auto&) { return true; });
    }
    records_.clear();
  }

  std::vector<js::Ref<MutationRecord>> take_records() { return std::exchange(records_, {}); }

  void add_registration(Node& node, RegisteredObserver registration) {
    auto& nodes = registration.is_transient ? transient_nodes_ : nodes_;
    // Forget dead nodes just before the list would grow.
    if (nodes.size() == nodes.capacity()) {
      std::erase_if(nodes, [](const auto& each) { return !each.get(); });
      nodes.reserve(2 * nodes.size());
    }
    nodes.emplace_back(node);
    node.rare_data().observers.push_back(std::move(registration));
  }

  MutationRecord& add_record(const char* type, Node& target) {
    realm().state<Notifier>().schedule(*this);
    return *records_.emplace_back(realm().make<MutationRecord>(type, target));
  }

  void deliver() {
    is_pending = false;
    const auto records = take_records();
    unregister(std::exchange(transient_nodes_, {}), [](const auto& each) { return each.is_transient; });
    if (records.empty()) return;
    realm().run_script([&] { js::call(realm(), callback_, value(), {js::to_js(realm(), records), value()}); });
  }

  void trace(js::Tracer& tracer) const override { tracer(callback_, records_); }

  const std::uint64_t serial;
  bool is_pending = false;

 private:
  [[nodiscard]] MutationObserverOptions read_options(const js::Dictionary& init) const {
    MutationObserverOptions options{.attribute_filter = init.find<std::vector<std::string>>("attributeFilter")};
    const auto attribute_old_value = init.find<bool>("attributeOldValue");
    options.attributes = init.get<bool>("attributes", attribute_old_value || options.attribute_filter);
    const auto character_data = init.find<bool>("characterData");
    const auto character_data_old_value = init.find<bool>("characterDataOldValue");
    options.character_data = character_data.value_or(character_data_old_value.has_value());
    options.attribute_old_value = attribute_old_value.value_or(false);
    options.character_data_old_value = character_data_old_value.value_or(false);
    options.child_list = init.get<bool>("childList");
    options.subtree = init.get<bool>("subtree");

    if (!options.child_list && !options.attributes && !options.character_data) {
      js::throw_call_error(realm(), "one of 'childList', 'attributes' and 'characterData' must be true");
    }
    if ((!options.attributes && (options.attribute_old_value || options.attribute_filter)) ||
        (!options.character_data && options.character_data_old_value)) {
      js::throw_call_error(realm(), "an old value or a filter is asked for on changes that are not observed");
    }
    return options;
  }

  void unregister(const std::vector<js::Weak<Node>>& nodes,
                  FunctionRef<bool(const RegisteredObserver&)> selects) const {
    for (const auto& weak : nodes) {
      if (Node* node = weak.get()) {
        std::erase_if(node->rare_data().observers,
                      [&](const auto& each) { return each.observer == this && selects(each); });
      }
    }
  }

  js::Value callback_;
  std::vector<js::Ref<MutationRecord>> records_;
  std::vector<js::Weak<Node>> nodes_;
  std::vector<js::Weak<Node>> transient_nodes_;
};

const js::Interface& MutationRecord::kInterface = kMutationRecord;
const js::Interface& MutationObserver::kInterface = kMutationObserver;

// https://dom.spec.whatwg.org/#queue-a-mutation-observer-compound-microtask
void Notifier::schedule(MutationObserver& observer) {
  if (!is_queued)
    observer.realm().loop().queue_microtask(loop::MicrotaskKind::MutationObserver,
                                            [this] { notify_mutation_observers(); });
  is_queued = true;
  if (!std::exchange(observer.is_pending, true)) pending.emplace_back(observer);
}

// https://dom.spec.whatwg.org/#notify-mutation-observers
void Notifier::notify_mutation_observers() {
  is_queued = false;
  auto observers = std::exchange(pending, {});
  // Deviation: in order of creation, as in browsers, not of first change.
  std::sort(observers.begin(), observers.end(), [](const auto& a, const auto& b) { return a->serial < b->serial; });
  for (const auto& observer : observers) observer->deliver();
}

/// Visits what is registered on `node` and its ancestors, nearest first.
template <typename Visit>
void for_each_registration(Node& node, const Visit& visit) {
  if (node.realm().state<Notifier>().observers_made == 0) return;
  for (Node* each = &node; each; each = each->parent()) {
    if (!each->existing_rare_data()) continue;
    for (const RegisteredObserver& registration : each->rare_data().observers) visit(*each, registration);
  }
}

enum class Interest : std::uint8_t { None, Change, OldValue };

// https://dom.spec.whatwg.org/#queue-a-mutation-record
void queue_mutation_record(const char* type, Node& target,
                           FunctionRef<Interest(const MutationObserverOptions&)> interest_of,
                           FunctionRef<void(MutationRecord&, Interest)> fill) {
  std::vector<std::pair<MutationObserver*, Interest>> interested;
  for_each_registration(target, [&](const Node& node, const RegisteredObserver& registration) {
    const Interest interest =
        &node == &target || registration.options->subtree ? interest_of(*registration.options) : Interest::None;
    if (interest == Interest::None) return;
    auto* observer = static_cast<MutationObserver*>(registration.observer.get());
    const auto known =
        std::find_if(interested.begin(), interested.end(), [&](const auto& each) { return each.first == observer; });
    if (known == interested.end()) {
      interested.emplace_back(observer, interest);
    } else {
      known->second = std::max(known->second, interest);
    }
  });
  for (const auto& [observer, interest] : interested) fill(observer->add_record(type, target), interest);
}

Interest interest_from(bool in_change, bool in_old_value) {
  return !in_change ? Interest::None : in_old_value ? Interest::OldValue : Interest::Change;
}

void define_mutation_observer(js::InterfaceBuilder& observer) {
  observer.constructor<&MutationObserver::construct>()
      .method<&MutationObserver::observe>("observe")
      .method<&MutationObserver::disconnect>("disconnect")
      .method<&MutationObserver::take_records>("takeRecords");
}

void define_mutation_record(js::InterfaceBuilder& record) {
  record.readonly<&MutationRecord::type>("type")
      .readonly<&MutationRecord::target>("target")
      .readonly<&MutationRecord::node_list<&MutationRecord::added>>("addedNodes")
      .readonly<&MutationRecord::node_list<&MutationRecord::removed>>("removedNodes")
      .readonly<&MutationRecord::previous_sibling>("previousSibling")
      .readonly<&MutationRecord::next_sibling>("nextSibling")
      .readonly<&MutationRecord::attribute_name>("attributeName")
      .readonly<&MutationRecord::attribute_namespace>("attributeNamespace")
      .readonly<&MutationRecord::old_value>("oldValue");
}

}  // namespace

const js::Interface kMutationObserver{"MutationObserver", nullptr, &define_mutation_observer};
const js::Interface kMutationRecord{"MutationRecord", nullptr, &define_mutation_record};

void queue_tree_mutation_record(Node& target, NodeSpan added, NodeSpan removed, Node* previous, Node* next) {
  queue_mutation_record(
      "childList", target, [](const auto& options) { return interest_from(options.child_list, false); },
      [&](MutationRecord& record, Interest) {
        record.added.nodes.assign(added.begin(), added.end());
        record.removed.nodes.assign(removed.begin(), removed.end());
        record.previous_sibling = previous;
        record.next_sibling = next;
      });
}

void queue_attribute_mutation_record(Node& target, const QualifiedName& name, const std::string* old_value) {
  const auto interest_of = [&](const MutationObserverOptions& options) {
    const auto& filter = options.attribute_filter;
    const bool passes =
        !filter || (name.uri.empty() && std::find(filter->begin(), filter->end(), name.local) != filter->end());
    return interest_from(options.attributes && passes, options.attribute_old_value);
  };
  queue_mutation_record("attributes", target, interest_of, [&](MutationRecord& record, Interest interest) {
    record.attribute_name = js::make_string(target.realm(), name.local);
    record.attribute_namespace = js::to_js(target.realm(), null_if_empty(name.uri));
    if (interest == Interest::OldValue) record.old_value = js::to_js(target.realm(), old_value);
  });
}

void queue_character_data_mutation_record(CharacterData& target) {
  queue_mutation_record(
      "characterData", target,
      [](const auto& options) { return interest_from(options.character_data, options.character_data_old_value); },
      [&](MutationRecord& record, Interest interest) {
        if (interest == Interest::OldValue) record.old_value = js::make_string(target.realm(), target.data());
      });
}

void add_transient_observers(Node& removed, Node& old_parent) {
  for_each_registration(old_parent, [&](const Node&, const RegisteredObserver& registration) {
    if (!registration.options->subtree) return;
    auto& observer = static_cast<MutationObserver&>(*registration.observer);
    observer.add_registration(removed, {observer, registration.options, true});
    // The next delivery ends the registration, even if there is nothing to deliver.
    removed.realm().state<Notifier>().schedule(observer);
  });
}

}  // namespace taskwheel::html
