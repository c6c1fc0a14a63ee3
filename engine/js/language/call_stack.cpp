#include "engine/js/language/call_stack.h"

#include <algorithm>
#include <unordered_map>

#include "engine/js/language/code.h"
#include "engine/js/slots.h"
#include "engine/js/text.h"

namespace taskwheel::js {
namespace {

/// A copy of each unit's text, and the positions found in it: finding a column on a minified line is slow.
class KnownScripts {
 public:
  Frame locate(const FunctionCode& code, lowering::Offset offset) {
    const SourceUnit& unit = *code.unit;
    // Entries keep their units alive, and a page may evaluate new code for ever.
    if (entries_.size() >= kMostEntries && !entries_.contains(&unit)) entries_.clear();
    Entry& entry = entries_[&unit];
    if (!entry.unit)
      entry = {code.unit, std::make_shared<Source>(Source{std::string(unit.user_text()), unit.position(0)})};
    const auto [known, is_new] = entry.positions.try_emplace(offset);
    if (is_new) {
      const SourcePosition position = unit.position(offset);
      known->second = {position.line, position.column};
    }
    const std::string_view text = entry.script->text;
    const bool is_top_level = code.info.kind == lowering::FunctionKind::TopLevel || code.info.start < unit.user_start();
    return {
        .script = entry.script,
        .text = is_top_level ? text : text.substr(code.info.start - unit.user_start(), code.info.end - code.info.start),
        .line = known->second.first,
        .column = known->second.second,
        .is_top_level = is_top_level,
        .is_dynamic = unit.is_dynamic};
  }

 private:
  static constexpr std::size_t kMostEntries = 4096;

  struct Entry {
    Ref<SourceUnit> unit;
    std::shared_ptr<const Source> script;
    std::unordered_map<lowering::Offset, std::pair<int, int>> positions;
  };

  std::unordered_map<const SourceUnit*, Entry> entries_;
};

/// The host's own JavaScript is shown as native code is.
const FunctionCode* users_code_of(Realm& realm, duk_hobject* function) {
  const FunctionCode* code = code_of_function(realm, function);
  return code && !code->unit->is_builtin() ? code : nullptr;
}

std::string stored_name(Realm& realm, duk_hobject* function) {
  const Value name = read_slot(realm, value_of(realm, function), known_string(realm, DUK_STRIDX_NAME));
  return name.is_string() ? to_well_formed(to_string(realm, name)) : "";
}

Frame frame_at(Realm& realm, duk_hobject* function, const FunctionCode& code, lowering::Offset offset) {
  Frame frame = realm.state<KnownScripts>().locate(code, offset);
  if (!frame.is_top_level) frame.function = stored_name(realm, function);
  return frame;
}

}  // namespace

std::vector<Frame> capture_call_stack(Realm& realm, std::size_t limit) {
  duk_hthread* thread = realm.thread();
  std::vector<Frame> frames;
  if (!thread->callstack_curr) return frames;
  duk_hthread_sync_currpc(thread);
  for (duk_activation* call = thread->callstack_curr; call && frames.size() < limit; call = call->parent) {
    if (const FunctionCode* code = users_code_of(realm, call->func)) {
      const lowering::Offset offset = code->position(duk_hthread_get_act_prev_pc(thread, call)).offset;
      frames.push_back(frame_at(realm, call->func, *code, offset));
    } else if (std::string name = call->func ? stored_name(realm, call->func) : ""; !name.empty()) {
      frames.push_back({.function = std::move(name)});
    } else {
      continue;
    }
    if (call->flags & DUK_ACT_FLAG_CONSTRUCT) frames.back().function.insert(0, "new ");
  }
  return frames;
}

std::optional<Frame> locate_function(Realm& realm, const Value& function) {
  duk_hobject* target = object_of(function);
  if (target && DUK_HOBJECT_IS_BOUNDFUNC(target))
    target = object_of(value_of(realm, &reinterpret_cast<duk_hboundfunc*>(target)->target));
  const FunctionCode* code = users_code_of(realm, target);
  return code ? std::optional(frame_at(realm, target, *code, code->info.start)) : std::nullopt;
}

std::optional<Frame> locate_function_argument(Realm& realm) {
  const duk_hthread* thread = realm.thread();
  if (!thread->callstack_curr || users_code_of(realm, thread->callstack_curr->func)) return std::nullopt;
  for (duk_idx_t index = 0; index < thread->valstack_top - thread->valstack_bottom; ++index) {
    if (auto frame = locate_function(realm, value_of(realm, thread->valstack_bottom + index))) return frame;
  }
  return std::nullopt;
}

std::string stored_name_of(Realm& realm, const Value& function) {
  return is_callable(function) ? stored_name(realm, object_of(function)) : "";
}

bool is_in_users_code(Realm& realm) {
  for (const duk_activation* call = realm.thread()->callstack_curr; call; call = call->parent) {
    if (users_code_of(realm, call->func)) return true;
  }
  return false;
}

bool is_top_level_code(Realm& realm, const Value& function) {
  const FunctionCode* code = users_code_of(realm, object_of(function));
  return code && code->info.kind == lowering::FunctionKind::TopLevel && !code->unit->is_dynamic;
}

bool is_preparatory_call(Realm& realm, const Value& function, Arguments arguments) {
  const FunctionCode* code = users_code_of(realm, object_of(function));
  return code && code->info.kind == lowering::FunctionKind::TopLevel &&
         (code->unit->goal() == lowering::Goal::Function || arguments[0] == Value(true));
}

}  // namespace taskwheel::js
