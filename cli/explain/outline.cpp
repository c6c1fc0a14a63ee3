#include "cli/explain/outline.h"

#include <boost/container_hash/hash.hpp>

namespace taskwheel::cli {
namespace {

using Style = Row::Style;

void mix_frame(std::size_t& shape, const trace::Frame& frame) {
  boost::hash_combine(shape, frame.text.size());
  boost::hash_combine(shape, frame.line);
  boost::hash_combine(shape, frame.column);
}

Style style_of(const trace::Work& work) {
  if (work.is_task()) return work.is(loop::TaskSource::Rendering) ? Style::Frame : Style::Task;
  return work.is(loop::MicrotaskKind::NextTick) ? Style::Tick : Style::Microtask;
}

Style style_of(trace::Level level) {
  return level == trace::Level::Log ? Style::Log : level == trace::Level::Warning ? Style::Warning : Style::Error;
}

/// Whether it would be said at nearly every turn.
bool is_general_rule(trace::Reason::Kind kind) {
  using enum trace::Reason::Kind;
  return kind == StackIsEmpty || kind == StackIsEmptyInEvent || kind == TicksFirst || kind == MicrotasksFirst;
}

}  // namespace

Outline::Outline(const Subject& subject, bool shows_all) : subject_(subject), shows_all_(shows_all) {
  open({}, nullptr);
}

void Outline::take(const trace::Event& event) {
  using enum trace::Event::Type;
  const trace::Wording& wording = subject_.wording;
  switch (event.type) {
    case Waiting:
    case Queued:
    case Cancelled:
      // A timer that falls due between tasks has its row when it runs.
      if (running_ == 0 && event.stack.empty()) return;
      if (!shows_all_ && !is_users_doing(event)) return;
      add(Style::Action, event, wording.describe(event));
      return add_reasons(event, true);
    case Started: return start(event);
    case Finished:
      --running_;
      open_.back().work = event.work;
      open_.back().row.tally.add(event);
      // A task stays open for the microtasks that follow it.
      if (event.work->is_microtask()) close();
      return;
    case Entered: return enter(event);
    case Left:
      if (!subject_.goes_without_saying(*event.callback)) close();
      return add_reasons(event, true);
    case Logged: return add(style_of(event.level), event, event.text);
    case PhaseEntered:
      close_turn();
      phase_ = make_row(Style::Phase, event, wording.say(trace::messages::kPhase, wording.name(event.phase)));
      boost::hash_combine(phase_->shape, event.phase);
      return;
    case Painted:
      if (running_ == 0) close_turn();
      return add(Style::Paint, event, wording.describe(event));
  }
}

void Outline::finish() {
  close_turn();
  open_.front().children.finish();
}

void Outline::start(const trace::Event& event) {
  ++running_;
  if (event.work->is_task()) {
    close_turn();
    if (event.work->is(loop::TaskSource::ProcessEvent)) phase_.reset();
  } else {
    // These say why microtasks run at all, so they come before the first.
    add_reasons(event, false);
  }
  open(make_row(style_of(*event.work), event, ""), event.work);
  add_reasons(event, true);
}

void Outline::enter(const trace::Event& event) {
  if (Open* owner = innermost_work(); owner && event.work) {
    owner->work = event.work;
    if (!owner->first_callback) owner->first_callback = event.callback;
  }
  if (!subject_.goes_without_saying(*event.callback)) {
    Row row = make_row(Style::Callback, event, subject_.wording.name(*event.callback));
    if (event.callback->wait) row.detail = subject_.wording.provenance(*event.callback->wait);
    open(std::move(row), nullptr);
  }
}

Outline::Open* Outline::innermost_work() {
  const auto found = std::find_if(open_.rbegin(), open_.rend(), [](const Open& each) { return each.work != nullptr; });
  return found == open_.rend() ? nullptr : &*found;
}

void Outline::open(Row row, trace::WorkPtr work) {
  open_.push_back({std::move(row), FoldingList(shows_all_ ? nullptr : &subject_.wording), std::move(work)});
}

void Outline::close() {
  Open closed = std::move(open_.back());
  open_.pop_back();
  closed.children.finish();
  Row& row = closed.row;
  row.children = closed.children.take_settled();
  row.tally += closed.children.tally();
  boost::hash_combine(row.shape, closed.children.shape());
  if (closed.work) {
    const auto is_reason = [](const Row& child) { return child.style == Style::Reason; };
    if (closed.work->number == 0 && !shows_all_ && std::all_of(row.children.begin(), row.children.end(), is_reason))
      return;
    give_heading(closed);
  }
  if (open_.size() == 1 && phase_) open_.front().children.add(*std::exchange(phase_, std::nullopt));
  open_.back().children.add(std::move(row));
}

void Outline::close_turn() {
  while (open_.size() > 1) close();
}

void Outline::give_heading(Open& open) const {
  const trace::Wording& wording = subject_.wording;
  const trace::Work& work = *open.work;
  const trace::Callback* first = open.first_callback.get();
  Row& row = open.row;
  const std::string kind = subject_.kind(work, first);
  row.detail = wording.provenance(work);
  const bool is_named_after_call = kind == work.api && !row.detail.empty();
  row.text = is_named_after_call ? wording.label(work) : wording.label(work) + " · " + kind;
  boost::hash_combine(row.shape, kind);
  if (first && subject_.goes_without_saying(*first)) {
    row.place = wording.place(first->frame);
    mix_frame(row.shape, first->frame);
  }
}

Row Outline::make_row(Style style, const trace::Event& event, std::string text) const {
  Row row{style, event.time, std::move(text), "", event.place ? subject_.wording.place(*event.place) : ""};
  boost::hash_combine(row.shape, style);
  boost::hash_combine(row.shape, event.type);
  for (const trace::Frame& frame : event.stack) mix_frame(row.shape, frame);
  return row;
}

void Outline::add(Style style, const trace::Event& event, std::string text) {
  Row row = make_row(style, event, std::move(text));
  row.tally.add(event);
  open_.back().children.add(std::move(row));
}

void Outline::add_reasons(const trace::Event& event, bool are_particular) {
  for (const trace::Reason& reason : event.reasons) {
    if (is_general_rule(reason.kind) == are_particular) continue;
    if (!are_particular && !rules_told_.insert(reason.kind).second && !shows_all_) continue;
    Row row{Style::Reason, event.time, subject_.wording.describe(reason)};
    boost::hash_combine(row.shape, reason.kind);
    open_.back().children.add(std::move(row));
  }
}

}  // namespace taskwheel::cli
