#include "core/corpus/text_entry/metrics.h"

#include "core/corpus/text_entry/presented_text.h"
#include "core/corpus/text_entry/text_difference.h"
#include "core/simulation/random.h"
#include "native/utf8proc_unicode.h"
#include "tests/support/fixtures.h"

namespace anyswipe {
namespace {

using enum InputEvent::Type;

/// Event `i` lasts from second `i` to second `i + 0.5`.
EntryMetrics measureEvents(std::string_view presented,
                           std::initializer_list<std::pair<InputEvent::Type, const char*>> steps,
                           std::string_view language = "en") {
  std::vector<InputEvent> events;
  for (const auto& [type, text] : steps) {
    const double startMs = 1000.0 * static_cast<double>(events.size());
    events.push_back({type, startMs, startMs + 500, text});
  }
  return measureTrial(presented, events, nativeUnicode(), language);
}

TEST(EntryMetrics, SpeedOmitsTheFirstCharacterAndTrailingWhitespace) {
  const EntryMetrics metrics =
      measureEvents("we went", {{kSwipe, "We"}, {kSwipe, "We went"}, {kTap, "We went\u00A0"}});
  EXPECT_DOUBLE_EQ(*metrics[kWordsPerMinute], (7 - 1) / 1.5 * 60 / 5);
  EXPECT_EQ(metrics[kCorrectedErrorRate], 0);
  EXPECT_EQ(metrics[kUncorrectedErrorRate], 0);
}

TEST(EntryMetrics, DeletedWordAndRemainingErrorsShareOneDenominator) {
  const EntryMetrics metrics = measureEvents("the quick fox", {{kSwipe, "the"},
                                                               {kSwipe, "the quack"},
                                                               {kDelete, "the"},
                                                               {kSwipe, "the quick"},
                                                               {kSwipe, "the quick foxes"}});
  // C = 13, INF = 2, IF = 6.
  EXPECT_DOUBLE_EQ(*metrics[kCorrectedErrorRate], 6.0 / 21);
  EXPECT_DOUBLE_EQ(*metrics[kUncorrectedErrorRate], 2.0 / 21);
}

TEST(EntryMetrics, SuggestionFixesOnlyTheCharactersThatItReplaces) {
  const auto measureCorrected = [](const char* before, const char* after) {
    return *measureEvents(after, {{kSwipe, before}, {kSuggestion, after}})[kCorrectedErrorRate];
  };
  EXPECT_DOUBLE_EQ(measureCorrected("hello", "help"), 2.0 / 6);
  EXPECT_DOUBLE_EQ(measureCorrected("want", "went"), 1.0 / 5);
  EXPECT_EQ(measureCorrected("hel", "hello"), 0);
}

TEST(EntryMetrics, RevisionByTheDecoderIsNotACorrection) {
  EXPECT_EQ(measureEvents("to be", {{kSwipe, "too"}, {kSwipe, "to be"}})[kCorrectedErrorRate], 0);
}

TEST(EntryMetrics, SwipeThatReplacesWordsIsACorrection) {
  const auto measureCorrected = [](const char* before, const char* after) {
    return *measureEvents(after, {{kSwipe, before}, {kSwipe, after}})[kCorrectedErrorRate];
  };
  EXPECT_DOUBLE_EQ(measureCorrected("we want home", "we went home"), 1.0 / 13);
  EXPECT_DOUBLE_EQ(measureCorrected("we go to", "we ran"), 5.0 / 11);
  EXPECT_EQ(measureCorrected("we home", "we went home"), 0);
}

TEST(EntryMetrics, TapIsACorrectionOnlyOverASelection) {
  const auto measureCorrected = [](const char* before, const char* after) {
    return *measureEvents(after, {{kSwipe, before}, {kTap, after}})[kCorrectedErrorRate];
  };
  EXPECT_DOUBLE_EQ(measureCorrected("we saw", "we a"), 3.0 / 7);
  EXPECT_DOUBLE_EQ(measureCorrected("it is", "i is"), 1.0 / 5);
  EXPECT_DOUBLE_EQ(measureCorrected("да", "до"), 1.0 / 3);
  EXPECT_EQ(measureCorrected("teh", "the "), 0) << "an autocorrection";
  EXPECT_EQ(measureCorrected("thee", "the "), 0) << "an autocorrection";
  EXPECT_EQ(measureCorrected("we ", "we,"), 0) << "punctuation replaced a space";
  EXPECT_EQ(measureCorrected("cafe", "café"), 0) << "a composition";
  EXPECT_EQ(measureCorrected("ㅎ", "하"), 0) << "a composition";
  EXPECT_EQ(measureCorrected("하", "한"), 0) << "a composition";
  EXPECT_EQ(measureCorrected("한", "하나"), 0) << "a composition";
}

TEST(EntryMetrics, ComparesComposedCodePointsByTheLanguagesCaseRules) {
  EXPECT_EQ(measureEvents("café l'eau", {{kSwipe, "Cafe\u0301 l’eau"}})[kUncorrectedErrorRate], 0);
  EXPECT_EQ(measureEvents("да", {{kSwipe, "до"}})[kUncorrectedErrorRate], 0.5);
  EXPECT_EQ(measureEvents("ışık", {{kSwipe, "Işık"}}, "tr")[kUncorrectedErrorRate], 0);
}

TEST(EntryMetrics, MeansSkipUndefinedValues) {
  const EntryMetrics erased = measureEvents("ab", {{kSwipe, "ab"}, {kDelete, ""}});
  EXPECT_EQ(erased, (EntryMetrics{std::nullopt, 0.5, 0.5}));
  EXPECT_EQ(measureEvents("ab", {}), EntryMetrics());
  MetricMeans means;
  means.add(erased);
  means.add(measureEvents("ab", {{kSwipe, "ab"}}));
  EXPECT_EQ(means.computeMeans(), (EntryMetrics{24, 0.25, 0.25}));
}

TEST(TextDifference, DistanceIsSymmetricAndBoundedByTheReplacement) {
  Random random(1);
  const auto generateText = [&] {
    std::u32string text(random.uniformIndex(8), U'a');
    for (char32_t& letter : text) letter += random.uniformIndex(3);
    return text;
  };
  for (int i = 0; i < 500; ++i) {
    const std::u32string before = generateText();
    const std::u32string after = generateText();
    const std::size_t distance = computePrefixDistances(before, after).back();
    const auto [offset, erasedCount, insertedCount] = findReplacement(before, after);
    EXPECT_EQ(distance, computePrefixDistances(after, before).back());
    EXPECT_EQ(distance == 0, before == after);
    EXPECT_LE(distance, std::max(erasedCount, insertedCount));
    EXPECT_TRUE(std::u32string(before).replace(offset, erasedCount, after, offset, insertedCount) ==
                after);
  }
}

TEST(PresentedText, HasNoCapitalsOrOuterPunctuation) {
  EXPECT_EQ(makePresentedText("“Don’t,” said Jean-Luc.", nativeUnicode(), "en"),
            "don't said jean-luc");
  EXPECT_EQ(makePresentedText("यह घर है।", nativeUnicode(), "hi"), "यह घर है");
}

TEST(PresentedText, FindsTheIntendedWordAfterErrors) {
  const auto findWord = [](std::u32string_view before, std::u32string_view after) {
    return findIntendedWord(U"we saw the cat on the mat", before, after);
  };
  EXPECT_EQ(findWord(U"", U"were"), 0);
  EXPECT_EQ(findWord(U"were ", U"were see "), 1);
  EXPECT_EQ(findWord(U"we saw the cat on", U"we saw the cat on the"), 5);
  EXPECT_EQ(findWord(U"we see", U"we saw three"), 2) << "the decoder revised the previous word";
  EXPECT_EQ(findWord(U"we saw", U"we saw cat"), 3) << "a word was skipped";
  EXPECT_EQ(findWord(U"we saw cat on", U"we saw cat on three"), 5);
  EXPECT_EQ(findWord(U"we see", U"we see saw"), 1) << "a word was repeated";
  EXPECT_EQ(findWord(U"we the cat", U"we see the cat"), 1) << "the cursor was moved";
  EXPECT_EQ(findWord(U"we", U"we"), 1) << "the swipe had no candidate";
  EXPECT_EQ(findWord(U"we saw the cat on the mat", U"we saw the cat on the mat ok"), std::nullopt);
}

TEST(InputEvents, ErrorNamesTheEventAndTheField) {
  const Json valid{{"type", "tap"}, {"t", 5}, {"text", "a"}};
  EXPECT_EQ(readInputEvents(Json::array({valid})).at(0).startMs, 5);
  for (const auto& [field, value] : {std::pair<std::string, Json>("type", "wave"),
                                     {"t", "5"},
                                     {"start", -1},
                                     {"text", std::string(1001, 'a')}}) {
    Json events = Json::array({valid, valid});
    events[1][field] = value;
    EXPECT_THAT([&] { readInputEvents(events); }, test::throwsError("event 2: \"" + field));
  }
  EXPECT_THAT([&] { readInputEvents(Json(1001, valid)); }, test::throwsError("at most 1000"));
}

}  // namespace
}  // namespace anyswipe
