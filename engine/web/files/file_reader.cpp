#include "engine/web/files/file_reader.h"

#include <array>

#include "engine/io/encoding.h"
#include "engine/js/text.h"
#include "engine/loop/event_loop.h"
#include "engine/web/dom_exception.h"
#include "engine/web/event_target.h"
#include "engine/web/files/blob.h"
#include "engine/web/web_idl.h"

namespace taskwheel::web {
namespace {

class FileReader final : public EventTarget {
 public:
  static constexpr const js::Interface& kInterface = kFileReader;

  static void define(js::InterfaceBuilder& reader) {
    reader.constructor<&construct>()
        .constants({"EMPTY", "LOADING", "DONE"})
        .method<&FileReader::read_as_array_buffer>("readAsArrayBuffer")
        .method<&FileReader::read_as_binary_string>("readAsBinaryString")
        .method<&FileReader::read_as_text>("readAsText")
        .method<&FileReader::read_as_data_url>("readAsDataURL")
        .method<&FileReader::abort>("abort")
        .readonly<&FileReader::state_>("readyState")
        .readonly<&FileReader::result_>("result")
        .readonly<&FileReader::error_>("error");
    define_event_handlers(reader, {"onloadstart", "onprogress", "onload", "onabort", "onerror", "onloadend"});
  }

  void trace(js::Tracer& tracer) const override {
    EventTarget::trace(tracer);
    tracer(result_, error_);
  }

 private:
  enum class State : std::uint8_t { Empty, Loading, Done };

  static js::Ref<FileReader> construct(js::Realm& realm) { return realm.make<FileReader>(); }

  void read_as_array_buffer(Blob& blob) { read(blob, bytes_to_array_buffer(realm(), blob.bytes())); }
  void read_as_binary_string(Blob& blob) { read(blob, js::make_string(realm(), js::from_latin1(blob.bytes()))); }

  void read_as_text(Blob& blob, const std::optional<std::string>& label) {
    const std::string encoding = label && io::encoding_for(*label) ? *label : io::charset_of(blob.type());
    read(blob, js::make_string(realm(), io::decode(blob.bytes(), encoding)));
  }

  void read_as_data_url(Blob& blob) {
    const std::string type = blob.type().empty() ? "application/octet-stream" : blob.type();
    read(blob, js::make_string(realm(), "data:" + type + ";base64," + io::base64_encode(blob.bytes())));
  }

  // https://w3c.github.io/FileAPI/#readOperation
  void read(const Blob& blob, js::Value result) {
    if (state_ == State::Loading)
      throw_dom_exception(realm(), "InvalidStateError", "The reader is already busy reading a blob.");
    state_ = State::Loading;
    result_ = error_ = nullptr;
    size_ = blob.size();
    const auto queue = [this](loop::Job steps) {
      return realm().loop().queue_task(loop::TaskSource::FileReading, std::move(steps));
    };
    const js::Ref self(*this);
    tasks_ = {queue([self] { self->fire_progress("loadstart", 0); }),
              size_ == 0 ? loop::TaskHandle() : queue([self] { self->fire_progress("progress", self->size_); }),
              queue([self, result = std::move(result)] { self->finish("load", result, self->size_); })};
  }

  void abort() {
    if (state_ != State::Loading) {
      result_ = nullptr;
      return;
    }
    for (const loop::TaskHandle task : tasks_) realm().loop().cancel(task);
    error_ = make_dom_exception(realm(), "AbortError", "The read was aborted.");
    finish("abort", nullptr, 0);
  }

  void finish(const char* type, const js::Value& result, std::size_t loaded) {
    state_ = State::Done;
    result_ = result;
    fire_progress(type, loaded);
    // A listener may have begun another read.
    if (state_ != State::Loading) fire_progress("loadend", loaded);
  }

  void fire_progress(const char* type, std::size_t loaded) { fire_progress_event(*this, type, loaded, size_); }

  State state_ = State::Empty;
  js::Value result_ = nullptr;
  js::Value error_ = nullptr;
  std::size_t size_ = 0;
  std::array<loop::TaskHandle, 3> tasks_;
};

}  // namespace

const js::Interface kFileReader{"FileReader", &EventTarget::kInterface, &FileReader::define};

}  // namespace taskwheel::web
