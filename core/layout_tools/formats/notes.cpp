#include "core/layout_tools/formats/notes.h"

#include <fmt/format.h>

#include <set>

#include "core/text/letters.h"

namespace anyswipe {
namespace {

constexpr std::size_t kMaxListedItemCount = 40;
constexpr std::size_t kMaxListedItemLength = 32;

}  // namespace

void addListNote(std::vector<std::string>& notes, std::string_view prefix,
                 std::span<const std::string> items) {
  if (items.empty()) return;
  std::set<std::string_view> distinct;
  std::string note = std::string(prefix) + ':';
  for (const std::string& item : items) {
    if (!distinct.insert(item).second || distinct.size() > kMaxListedItemCount) continue;
    const std::u32string text = toCodePoints(item).substr(0, kMaxListedItemLength);
    const bool isZeroWidth = text.size() == 1 && text[0] >= 0x200B && text[0] <= 0x200F;
    note +=
        isZeroWidth ? fmt::format(" U+{:X}", static_cast<unsigned>(text[0])) : ' ' + toUtf8(text);
  }
  if (distinct.size() > kMaxListedItemCount) {
    note += fmt::format(" and {} more", distinct.size() - kMaxListedItemCount);
  }
  notes.push_back(note + '.');
}

void addListNote(std::vector<std::string>& notes, std::string_view prefix,
                 std::u32string_view letters) {
  std::vector<std::string> items;
  for (const char32_t letter : letters) items.push_back(toUtf8({&letter, 1}));
  addListNote(notes, prefix, items);
}

}  // namespace anyswipe
