// A layout, a lexicon and a swipe that are small enough to decode for every fuzz input.
#pragma once

#include <array>
#include <memory>

#include "core/decoder/decoder.h"
#include "core/lexicon/lexicon.h"
#include "native/utf8proc_unicode.h"

namespace anyswipe::fuzz {

inline constexpr auto kSwipe =
    std::to_array<Point>({{0.2, 0.3, 0}, {0.8, 0.3, 90}, {0.3, 0.7, 200}});

inline const Layout& getSmallLayout() {
  constexpr Vec2 kHalfSize{0.25F, 0.25F};
  static const Layout kLayout({{U"a", {{0.25F, 0.25F}, kHalfSize}},
                               {U"b", {{0.75F, 0.25F}, kHalfSize}},
                               {U"e", {{0.25F, 0.75F}, kHalfSize}},
                               {U"s", {{0.75F, 0.75F}, kHalfSize}}});
  return kLayout;
}

inline std::shared_ptr<const Lexicon> getSmallLexicon() {
  static const auto kLexicon = std::make_shared<Lexicon>(
      std::vector<WordEntry>{
          {"a", 200}, {"Abe", 90}, {"bé's", 60}, {"baß", 10, ProfanityLevel::kSwearWord}},
      nativeUnicode());
  return kLexicon;
}

inline Decoder makeSmallDecoder() { return {getSmallLayout(), getSmallLexicon(), nativeUnicode()}; }

}  // namespace anyswipe::fuzz
