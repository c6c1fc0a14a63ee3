// Joins cells to Duktape's mark-and-sweep; see cell.h and duktape/patches/cells.cmake.
//
// An object's `pins` count the Values and Refs that point to it. Take away those that cells report in
// `trace`, and what remains is held from the C++ stack, a task or some other root.
#include "engine/js/collector.h"

#include <unordered_map>

#include "engine/js/stack.h"

namespace taskwheel::js {
namespace {

template <typename Visit>
class TracerOf final : public Tracer {
 public:
  explicit TracerOf(Visit visit) : visit_(visit) {}

 private:
  void visit(HeapHeader* object) override { visit_(object); }

  Visit visit_;
};

template <typename Visit>
void for_each_object(duk_heap* heap, Visit visit) {
  for (duk_heaphdr* header = heap->heap_allocated; header; header = header->h_next) {
    if (DUK_HEAPHDR_IS_OBJECT(header)) visit(reinterpret_cast<HeapHeader*>(header));
  }
}

struct MarkingState {
  std::vector<duk_heaphdr*> deferred;
  /// Ephemerons whose key is not marked yet, by key. Such a key carries Duktape's TEMPROOT flag.
  std::unordered_multimap<HeapHeader*, HeapHeader*> waiting;
  std::vector<Cell*> weak_holders;
};

Realm& realm_of(duk_heap* heap) { return *static_cast<Realm*>(heap->heap_udata); }

duk_heaphdr* duktape_header(HeapHeader* header) { return reinterpret_cast<duk_heaphdr*>(header); }

class Marker final : public Tracer {
 public:
  Marker(duk_heap* heap, Cell& cell) : heap_(heap), cell_(cell) {}

  void ephemeron(const Value& key, const Value& value) override {
    if (!is_dying(key)) return (*this)(value);
    auto& state = realm_of(heap_).state<MarkingState>();
    if (state.weak_holders.empty() || state.weak_holders.back() != &cell_) state.weak_holders.push_back(&cell_);
    if (!value.is_object()) return;
    DUK_HEAPHDR_SET_TEMPROOT(duktape_header(key.header()));
    state.waiting.emplace(key.header(), value.header());
  }

 private:
  void visit(HeapHeader* object) override { duk_mark(heap_, duktape_header(object)); }

  duk_heap* heap_;
  Cell& cell_;
};

void mark_waiting_values(duk_heap* heap, HeapHeader* key) {
  auto& waiting = realm_of(heap).state<MarkingState>().waiting;
  DUK_HEAPHDR_CLEAR_TEMPROOT(duktape_header(key));
  while (const auto entry = waiting.extract(key)) duk_mark(heap, duktape_header(entry.mapped()));
}

void clear_dead_ephemerons(duk_heap* heap) {
  auto& state = realm_of(heap).state<MarkingState>();
  state.waiting.clear();
  for (Cell* holder : std::exchange(state.weak_holders, {})) holder->forget_dead_keys();
}

void mark_deferred(duk_heap* heap) {
  auto& deferred = realm_of(heap).state<MarkingState>().deferred;
  while (!deferred.empty()) {
    duk_heaphdr* header = deferred.back();
    deferred.pop_back();
    DUK_HEAPHDR_CLEAR_REACHABLE(header);
    duk_mark(heap, header);
  }
}

void free_unreferenced(Realm& realm, HeapHeader* header) {
  duk_heaphdr_refzero(realm.thread(), reinterpret_cast<duk_heaphdr*>(header));
}

}  // namespace

void Value::free() const {
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  free_unreferenced(*reinterpret_cast<Realm*>(tagged_realm_ & ~kTagMask), header());
}

void RefBase::free() const { free_unreferenced(*realm_, header_); }

Cell::~Cell() {
  if (weak_target_) *weak_target_ = nullptr;
}

bool is_dying(const Value& value) { return value.is_object() && !DUK_HEAPHDR_HAS_REACHABLE(&object_of(value)->hdr); }

void collect_garbage(Realm& realm) { duk_gc(realm.thread(), 0); }

void destroy_all_cells(Realm& realm) {
  // As during a collection, a count that reaches zero now frees nothing. Nor does another one start.
  duk_heap* heap = realm.thread()->heap;
  heap->ms_running = 1;
  ++heap->ms_prevent_count;
  for_each_object(heap, [](HeapHeader* object) { hooks::destroy_cell(reinterpret_cast<duk_hobject*>(object)); });
}

namespace hooks {

void mark_pinned_objects(duk_heap* heap) {
  std::vector<const Cell*> cells;
  std::vector<HeapHeader*> pinned;
  TracerOf unpin([](HeapHeader* object) { --object->pins; });
  for_each_object(heap, [&](HeapHeader* object) {
    if (object->pins > 0) pinned.push_back(object);
    if (object->cell) cells.emplace_back(object->cell)->trace(unpin);
  });

  for (HeapHeader* object : pinned) {
    if (object->pins > 0) duk_mark(heap, duktape_header(object));
  }
  mark_deferred(heap);

  TracerOf pin([](HeapHeader* object) { ++object->pins; });
  for (const Cell* cell : cells) cell->trace(pin);
  clear_dead_ephemerons(heap);
}

void mark_cell(duk_heap* heap, duk_hobject* object) {
  auto* header = reinterpret_cast<HeapHeader*>(object);
  if (DUK_HEAPHDR_HAS_TEMPROOT(&object->hdr)) mark_waiting_values(heap, header);
  if (!header->cell) return;
  Marker marker(heap, *header->cell);
  header->cell->trace(marker);
}

void defer_marking(duk_heap* heap, duk_heaphdr* header) {
  realm_of(heap).state<MarkingState>().deferred.push_back(header);
}

void destroy_cell(duk_hobject* object) { delete static_cast<Cell*>(std::exchange(object->cell, nullptr)); }

}  // namespace hooks
}  // namespace taskwheel::js
