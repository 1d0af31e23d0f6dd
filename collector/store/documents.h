#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace anyswipe::collector {

/// The fields of a consent document or prompt set that the store keeps in columns.
struct DocumentMetadata {
  std::string kind;
  std::optional<double> retentionDays;
  bool isTrial = false;
};

/// Throws an Error unless `text` is a valid consent document or prompt set.
DocumentMetadata validateDocument(std::string_view text);

}  // namespace anyswipe::collector
