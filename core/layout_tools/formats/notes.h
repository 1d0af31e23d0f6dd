#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace anyswipe {

/// Appends "PREFIX: a b c." to `notes`, listing each item once. Does nothing if there are no items.
void addListNote(std::vector<std::string>& notes, std::string_view prefix,
                 std::span<const std::string> items);
void addListNote(std::vector<std::string>& notes, std::string_view prefix,
                 std::u32string_view letters);

}  // namespace anyswipe
