#include "engine/web/network/form_data.h"

#include <fmt/core.h>

#include <algorithm>

#include "engine/io/ascii.h"
#include "engine/io/encoding.h"
#include "engine/io/message.h"
#include "engine/web/files/blob.h"

namespace taskwheel::web {
namespace {

constexpr std::string_view kLineEnd = "\r\n";

js::Ref<FormData> construct_form_data(js::Realm& realm, js::Arguments arguments) {
  auto data = realm.make<FormData>();
  if (arguments[0].is_undefined()) return data;
  const auto read = realm.state<FormData::FormReader>().read;
  if (!read) js::throw_call_error(realm, "there are no forms to read outside a window");
  read(*data, arguments[0], arguments[1]);
  return data;
}

// https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#create-an-entry
template <auto Operation>
void change_form_data(FormData& data, const UsvString& name, const js::Value& value,
                      const std::optional<UsvString>& filename) {
  js::Realm& realm = data.realm();
  js::Value stored = value;
  if (!filename && !js::as<Blob>(value)) {
    stored = js::make_string(realm, UsvString::from_js(realm, value));
  } else if (filename || !js::as<File>(value)) {
    stored = File::create(js::from_js<Blob>(realm, value), filename.value_or(UsvString{"blob"})).value();
  }
  (data.*Operation)(name, std::move(stored));
}

bool form_data_has(const FormData& data, const UsvString& name) { return data.has(name); }
void delete_from_form_data(FormData& data, const UsvString& name) { data.remove(name); }

void define_form_data(js::InterfaceBuilder& data) {
  data.constructor<&construct_form_data>()
      .method<&change_form_data<&EntryList::append>>("append")
      .method<&change_form_data<&EntryList::set>>("set")
      .method<&delete_from_form_data>("delete")
      .method<&form_data_has>("has");
  EntryList::define_members(data);
}

std::string escape_field_name(std::string_view name) {
  std::string escaped;
  for (const char c : name) escaped += c == '"' ? "%22" : c == '\r' ? "%0D" : c == '\n' ? "%0A" : std::string(1, c);
  return escaped;
}

std::string encode_part(js::Realm& realm, const EntryList::Entry& entry) {
  const std::string head =
      "Content-Disposition: form-data; name=\"" + escape_field_name(ascii::with_line_ends(entry.name, kLineEnd)) + '"';
  const File* file = js::as<File>(entry.value);
  if (!file) return head + "\r\n\r\n" + ascii::with_line_ends(js::to_string(realm, entry.value), kLineEnd);
  return fmt::format("{}; filename=\"{}\"\r\nContent-Type: {}\r\n\r\n{}", head, escape_field_name(file->name),
                     file->type().empty() ? "application/octet-stream" : file->type(), file->bytes());
}

std::optional<EntryList::Entry> decode_part(js::Realm& realm, std::string_view part) {
  const std::size_t head_size = part.find("\r\n\r\n");
  if (head_size == std::string_view::npos) return std::nullopt;
  io::HeaderList headers;
  for (const std::string_view line : ascii::split(part.substr(0, head_size), kLineEnd))
    headers.append(line.substr(0, line.find(':')), std::string(ascii::trim(line.substr(line.find(':') + 1))));
  const std::string disposition = headers.get("content-disposition").value_or("");
  const auto name = io::header_parameter(disposition, "name");
  const auto filename = io::header_parameter(disposition, "filename");
  if (!name) return std::nullopt;

  const std::string_view body = part.substr(head_size + 2 * kLineEnd.size());
  if (!filename) return {{io::decode_utf8(*name), bytes_to_text(realm, body)}};
  const auto blob = realm.make<Blob>(std::string(body), headers.get("content-type").value_or("text/plain"));
  return {{io::decode_utf8(*name), File::create(*blob, io::decode_utf8(*filename)).value()}};
}

}  // namespace

const js::Interface FormData::kInterface{"FormData", &EntryList::kInterface, &define_form_data};

// https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#multipart-form-data
FormData::Multipart FormData::multipart() const {
  std::vector<std::string> parts;
  parts.reserve(entries_.size());
  for (const Entry& entry : entries_) parts.push_back(encode_part(realm(), entry));

  Multipart encoded;
  const auto contains_boundary = [&](const std::string& part) {
    return part.find(encoded.boundary) != std::string::npos;
  };
  int attempt = 0;
  do {
    encoded.boundary = fmt::format("----taskwheel-boundary-{:08x}", attempt++);
  } while (std::ranges::any_of(parts, contains_boundary));

  for (const std::string& part : parts) encoded.bytes += fmt::format("--{}\r\n{}\r\n", encoded.boundary, part);
  encoded.bytes += "--" + encoded.boundary + "--\r\n";
  return encoded;
}

bool FormData::append_multipart(std::string_view bytes, std::string_view boundary) {
  const std::string delimiter = fmt::format("\r\n--{}", boundary);
  const std::string_view first = std::string_view(delimiter).substr(kLineEnd.size());
  if (bytes.find(first) == std::string_view::npos) return false;
  bytes.remove_prefix(bytes.find(first) + first.size());
  while (!bytes.starts_with("--")) {
    const std::size_t end = bytes.find(delimiter);
    auto entry = end == std::string_view::npos ? std::nullopt : decode_part(realm(), bytes.substr(0, end));
    if (!entry) return false;
    entries_.push_back(std::move(*entry));
    bytes.remove_prefix(end + delimiter.size());
  }
  return true;
}

}  // namespace taskwheel::web
