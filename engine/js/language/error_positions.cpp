#include "engine/js/language/error_positions.h"

#include <fmt/core.h>

#include <algorithm>

#include "engine/js/absent_properties.h"
#include "engine/js/bindings.h"
#include "engine/js/errors.h"
#include "engine/js/language/code.h"
#include "engine/js/language/intrinsics.h"
#include "engine/js/native_stack.h"
#include "engine/js/slots.h"

namespace taskwheel::js {
namespace {

struct TraceFrame {
  Ref<SourceUnit> unit;
  lowering::Offset offset = 0;
  std::string name;
  std::string_view subject;  ///< What was being called, read from or iterated there, in the unit's text.
};

struct LatestThrow {
  Value value;
  Value function;
  std::size_t instruction = 0;
};

std::size_t running_instruction(duk_hthread* thread) {
  duk_hthread_sync_currpc(thread);
  return duk_hthread_get_act_prev_pc(thread, thread->callstack_curr);
}

std::optional<TraceFrame> make_frame(Realm& realm, const Value& function, std::size_t instruction, bool is_construct) {
  const FunctionCode* code = code_of_function(realm, object_of(function));
  if (!code || code->unit->is_builtin()) return std::nullopt;
  const Value name = read_slot(realm, function, known_string(realm, DUK_STRIDX_NAME));
  std::string label = name.is_string() ? to_string(realm, name) : "";
  if (is_construct) label = "new " + (label.empty() ? "<anonymous>" : label);
  const auto [offset, subject_start, subject_end] = code->position(instruction);
  return TraceFrame{code->unit, offset, std::move(label), code->unit->text(subject_start, subject_end)};
}

bool is_class_of(Realm& realm, const Value& function, const Value& error) {
  if (!function.is_object()) return false;
  duk_hobject* prototype = object_of(read_slot(realm, function, known_string(realm, DUK_STRIDX_PROTOTYPE)));
  return prototype && duk_hobject_prototype_chain_contains(realm.thread(), object_of(error), prototype, 1);
}

/// Duktape records pairs: a function, and its frame's flags and instruction packed into one number. After them comes
/// the message that the error was made with, if it had one.
std::vector<Value> trace_data_of(Realm& realm, const Value& error) {
  const Value trace = read_slot(realm, error, known_string(realm, DUK_STRIDX_INT_TRACEDATA));
  return trace.is_object() ? elements_of(realm, trace) : std::vector<Value>();
}

/// Innermost first, without native functions or the error's own constructors.
std::vector<TraceFrame> frames_of(Realm& realm, const Value& error) {
  std::vector<TraceFrame> frames;
  if (!error.is_object()) return frames;
  if (const auto* place = as<SourcePlace>(read_slot(realm, error, realm.state<HiddenKeys>().source_place))) {
    frames.push_back({place->unit, place->offset, ""});
  }
  const std::vector<Value> pairs = trace_data_of(realm, error);
  for (std::size_t index = 0; index + 1 < pairs.size(); index += 2) {
    const auto packed = static_cast<std::uint64_t>(pairs[index + 1].as_number());
    const bool is_construct = (packed >> 32U & DUK_ACT_FLAG_CONSTRUCT) != 0;
    if (frames.empty() && is_construct && is_class_of(realm, pairs[index], error)) continue;
    if (auto frame = make_frame(realm, pairs[index], packed & UINT32_MAX, is_construct))
      frames.push_back(std::move(*frame));
  }
  return frames;
}

std::string format_frames(const std::vector<TraceFrame>& frames) {
  std::string text;
  for (const TraceFrame& frame : frames) {
    const SourcePosition position = frame.unit->position(frame.offset);
    const std::string where = fmt::format("{}:{}:{}", position.url, position.line, position.column);
    text += (text.empty() ? "    at " : "\n    at ") + (frame.name.empty() ? where : frame.name + " (" + where + ")");
  }
  return text;
}

// https://tc39.es/ecma262/#sec-error.prototype.tostring
std::string error_heading(Realm& realm, const Value& error, const Value& first_message = {}) {
  const Value name = get(realm, error, "name");
  const std::string kind = name.is_undefined() ? "Error" : to_string(realm, name);
  const Value message = first_message.is_string() ? first_message : get(realm, error, "message");
  const std::string detail = message.is_undefined() ? "" : to_string(realm, message);
  return kind + (kind.empty() || detail.empty() ? "" : ": ") + detail;
}

/// The message for an error's `stack`, or undefined if its present one will do.
Value first_message_of(Realm& realm, const Value& error) {
  const std::vector<Value> trace = trace_data_of(realm, error);
  if (trace.empty() || realm.state<StackRules>().takes_message_when_read) return {};
  if (trace.size() % 2 == 1) return trace.back();
  const bool was_added_later = find_slot(realm, error, known_string(realm, DUK_STRIDX_MESSAGE)) != nullptr;
  return was_added_later ? make_string(realm, "") : Value();
}

Value format_stack(Realm& realm, const Value& error, const std::vector<TraceFrame>& frames) {
  const std::string heading = error_heading(realm, error, first_message_of(realm, error));
  return make_string(realm, heading + (frames.empty() ? "" : "\n") + format_frames(frames));
}

/// As in V8, the text is put together when it is first read, which keeps an error cheap to make.
Value get_stack(const Value& error, Realm& realm) {
  if (!error.is_object() || !find_slot(realm, error, known_string(realm, DUK_STRIDX_INT_TRACEDATA))) return {};
  const Value& key = realm.state<HiddenKeys>().stack_text;
  if (!find_slot(realm, error, key))
    define_slot(realm, error, key, format_stack(realm, error, frames_of(realm, error)));
  return read_slot(realm, error, key);
}

void set_stack(const Value& error, Realm& realm, const Value& text) {
  if (error.is_object()) define_property(realm, error, "stack", text, kHidden);
}

/// The frames from `call` outwards. `instruction` overrides that of the first.
std::vector<TraceFrame> frames_from(Realm& realm, duk_activation* call, std::optional<std::size_t> instruction = {}) {
  std::vector<TraceFrame> frames;
  for (; call && frames.size() < DUK_USE_TRACEBACK_DEPTH; call = call->parent, instruction.reset()) {
    if (auto frame = make_frame(realm, value_of(realm, call->func),
                                instruction.value_or(duk_hthread_get_act_prev_pc(realm.thread(), call)),
                                (call->flags & DUK_ACT_FLAG_CONSTRUCT) != 0)) {
      frames.push_back(std::move(*frame));
    }
  }
  return frames;
}

/// V8's Error.captureStackTrace, which leaves out the latest call of `above` and all that it led to.
void capture_stack_trace(Realm& realm, const Value& object, const Value& above) {
  if (!object.is_object()) throw_type_error(realm, "Invalid argument " + describe(realm, object));
  duk_activation* call = realm.thread()->callstack_curr;
  for (bool is_skipping = is_callable(above); call && is_skipping; call = call->parent)
    is_skipping = call->func != object_of(above);
  set_stack(object, realm, format_stack(realm, object, frames_from(realm, call)));
}

/// Blames the innermost frame that is in one of the user's files.
void add_place(ExceptionDetails& details, const std::vector<TraceFrame>& frames) {
  if (frames.empty()) return;
  const auto in_file = std::ranges::find_if(frames, [](const TraceFrame& frame) { return !frame.unit->is_dynamic; });
  const TraceFrame& blamed = in_file == frames.end() ? frames.front() : *in_file;
  details.position = blamed.unit->position(blamed.offset);
  details.excerpt = blamed.unit->excerpt(blamed.offset);
  details.frames = format_frames(frames);
}

}  // namespace

void install_stack_traces(Realm& realm) {
  const Value prototype = intrinsic(realm, DUK_BIDX_ERROR_PROTOTYPE);
  for (const char* extension : {"fileName", "lineNumber"}) delete_property(realm, prototype, extension);
  ObjectBuilder(realm, prototype).attribute<&get_stack, &set_stack>("stack");
  ObjectBuilder(realm, get(realm, prototype, "constructor")).function<&capture_stack_trace>("captureStackTrace");
}

std::string running_subject(Realm& realm, const Value& value) {
  const FunctionCode* code = code_of_function(realm, realm.thread()->callstack_curr->func);
  const lowering::Position position = code ? code->position(running_instruction(realm.thread())) : lowering::Position();
  if (position.subject_end == 0) return describe(realm, value);
  return lowering::abbreviate(code->unit->text(position.subject_start, position.subject_end));
}

void throw_at_subject(Realm& realm, const Value& value, std::string_view problem) {
  throw_type_error(realm, fmt::format("{} {}", running_subject(realm, value), problem));
}

ExceptionDetails describe_exception(Realm& realm, const Value& exception) {
  const auto reserve = borrow_stack_reserve();
  ExceptionDetails details{.message = describe(realm, exception)};
  // With as many calls in progress as there can be, no `toString` can be called.
  if (!exception.is_symbol() && attempt(realm, [&] { details.message = to_string(realm, exception); }).threw &&
      exception.is_object() && DUK_HOBJECT_GET_CLASS_NUMBER(object_of(exception)) == DUK_HOBJECT_CLASS_ERROR) {
    attempt(realm, [&] { details.message = error_heading(realm, exception); });
  }
  attempt(realm, [&] {
    std::vector<TraceFrame> frames = frames_of(realm, exception);
    const auto& latest = realm.state<LatestThrow>();
    if (frames.empty() && same_value(latest.value, exception)) {
      if (auto frame = make_frame(realm, latest.function, latest.instruction, false))
        frames.push_back(std::move(*frame));
    }
    add_place(details, frames);
    if (!frames.empty())
      details.absent_names =
          names_of_absent_property(realm, details.message, frames[0].subject, frames[0].unit->user_text());
  });
  return details;
}

ExceptionDetails describe_running_code(Realm& realm, std::optional<std::size_t> instruction) {
  ExceptionDetails details;
  duk_hthread_sync_currpc(realm.thread());
  add_place(details, frames_from(realm, realm.thread()->callstack_curr, instruction));
  return details;
}

void hooks::throw_not_callable(duk_hthread* thread, duk_tval* callee, const char* expected) {
  Realm& realm = realm_of(thread);
  const Value value = value_of(realm, callee);
  const std::string problem = std::string("is not a ") + expected;
  const duk_activation* caller = thread->callstack_curr;
  const bool is_written_call =
      caller && code_of_function(realm, caller->func) && (DUK_DEC_OP(caller->curr_pc[-1]) & ~0x0FU) == DUK_OP_CALL0;
  if (is_written_call) throw_at_subject(realm, value, problem);
  throw_type_error(realm, describe(realm, value) + ' ' + problem);
}

/// In `format`, {0} is the key and {1} the holder.
void hooks::throw_about_property(duk_hthread* thread, const char* format, duk_tval* key, duk_tval* holder) {
  Realm& realm = realm_of(thread);
  duk_hthread_sync_currpc(thread);
  const Value name = value_of(realm, key);
  const std::string described = describe(realm, value_of(realm, holder));
  throw_type_error(realm, fmt::format(fmt::runtime(format),
                                      name.is_string() ? to_string(realm, name) : describe(realm, name), described));
}

void hooks::note_throw(duk_hthread* thread) {
  Realm& realm = realm_of(thread);
  realm.state<LatestThrow>() = {value_of(realm, thread->valstack_top - 1),
                                value_of(realm, thread->callstack_curr->func), running_instruction(thread)};
}

}  // namespace taskwheel::js
