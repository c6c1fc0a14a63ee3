// https://xhr.spec.whatwg.org/#interface-formdata
#pragma once

#include "engine/web/network/entry_list.h"

namespace taskwheel::web {

class FormData final : public EntryList {
 public:
  static const js::Interface kInterface;

  /// A Realm::state, through which a window lets `new FormData(form, submitter)` read its forms.
  struct FormReader {
    void (*read)(FormData& data, const js::Value& form, const js::Value& submitter) = nullptr;
  };

  struct Multipart {
    std::string bytes;
    std::string boundary;
  };
  [[nodiscard]] Multipart multipart() const;
  /// Returns false if `bytes` is not multipart/form-data with that boundary.
  bool append_multipart(std::string_view bytes, std::string_view boundary);
};

}  // namespace taskwheel::web
