#include "core/lexicon/context/context_model.h"

#include <array>
#include <cmath>
#include <random>

#include "core/base/binary_file.h"
#include "native/files.h"
#include "native/utf8proc_unicode.h"
#include "tests/support/fixtures.h"

namespace anyswipe {
namespace {

using namespace std::string_literals;
using test::throwsError;

using Blocks = std::vector<std::string>;

/// Returns the blocks of a model with the bigrams ". i'm", "i'm so" and "so so", and the trigram
/// "i'm so so".
Blocks makeTinyModelBlocks() {
  return {".\ni'm\nso\n", "\xFF\xFE\xFC\0\xF8\0"s, "\1\1\1\0\1\0"s, "\1\2\2\2", "\x08\x04\x02\x0C"};
}

std::string serializeContextModel(const Blocks& blocks, std::uint32_t version = 1) {
  BinaryWriter writer;
  for (const std::string& block : blocks) writer.writeBlock(block);
  return writer.serialize(
      {.name = "context model", .signature = "\x89SWIPCTX", .version = version});
}

float computeLogRatio(const ContextModel& model, std::string_view text, std::string_view word) {
  return model.computeLogProbabilityRatio(model.findHistory(text, nativeUnicode()), word);
}

TEST(ContextModel, BacksOffFromTrigramsToBigrams) {
  const ContextModel model(serializeContextModel(makeTinyModelBlocks()));
  EXPECT_EQ(computeLogRatio(model, "", "i'm"), 2);
  EXPECT_EQ(computeLogRatio(model, "I'm so", "so"), 3);
  EXPECT_EQ(computeLogRatio(model, "not so", "so"), 0.5);
  EXPECT_EQ(computeLogRatio(model, "not so", "i'm"), -1);
  EXPECT_EQ(computeLogRatio(model, "I'm so", "i'm"), -3);
  EXPECT_EQ(computeLogRatio(model, "I'm so", "unheard"), -3);
}

TEST(ContextModel, ReturnsZeroAfterUnknownWord) {
  const ContextModel model(serializeContextModel(makeTinyModelBlocks()));
  EXPECT_EQ(computeLogRatio(model, "I'm unheard", "so"), 0);
  EXPECT_EQ(model.computeLogProbabilityRatio({}, "so"), 0);
}

TEST(ContextModel, Version1IgnoresCaseAndPredictsNothing) {
  const ContextModel model(serializeContextModel(makeTinyModelBlocks()));
  EXPECT_EQ(computeLogRatio(model, "", "I’m"), 2);
  EXPECT_TRUE(model.predictWords(model.findHistory("", nativeUnicode()), 3).empty());
}

TEST(ContextModel, MutatedVersion2BodyLoadsOrThrowsError) {
  constexpr std::size_t kBlockCount = 7 + (8 * 6) + 1;
  const std::string file = readFile(test::getSourceDirectory() / "tests/stored/context-2.context");
  BinaryReader reader(file, kContextFormat);
  Blocks validBlocks;
  while (validBlocks.size() < kBlockCount) validBlocks.emplace_back(reader.readBlock());
  std::mt19937 random(4);
  int rejectedCount = 0;
  for (int trial = 0; trial < 2000; ++trial) {
    Blocks blocks = validBlocks;
    std::string& block = blocks[random() % blocks.size()];
    block.replace(random() % (block.size() + 1), random() % 2, random() % 2,
                  static_cast<char>(random()));
    try {
      const ContextModel model(serializeContextModel(blocks, 2));
      ASSERT_TRUE(std::isfinite(computeLogRatio(model, "Il a", "mangé")));
      ASSERT_LE(model.predictWords(model.findHistory("la", nativeUnicode()), 3).size(), 3);
    } catch (const Error&) {
      ++rejectedCount;
    }
  }
  EXPECT_GT(rejectedCount, 500);
}

TEST(ContextModel, RejectsTruncatedForeignAndNewerFiles) {
  const std::string file = serializeContextModel(makeTinyModelBlocks());
  for (std::size_t size = 1; size < file.size(); ++size) {
    EXPECT_THAT([&] { ContextModel{file.substr(0, size)}; }, throwsError("is truncated"));
  }
  EXPECT_THAT([] { ContextModel{"<!doctype html>"}; },
              throwsError("not an Anyswipe context model"));
  EXPECT_THAT([] { ContextModel{serializeContextModel(makeTinyModelBlocks(), 3)}; },
              throwsError("has version 3"));
}

TEST(ContextModel, MutatedBodyWithValidChecksumLoadsOrThrowsError) {
  std::mt19937 random(3);
  int rejectedCount = 0;
  for (int trial = 0; trial < 2000; ++trial) {
    Blocks blocks = makeTinyModelBlocks();
    std::string& block = blocks[random() % blocks.size()];
    block.replace(random() % block.size(), random() % 2, random() % 2, static_cast<char>(random()));
    try {
      ASSERT_LE(
          std::abs(computeLogRatio(ContextModel(serializeContextModel(blocks)), "i'm so", "so")),
          64);
    } catch (const Error&) {
      ++rejectedCount;
    }
  }
  EXPECT_GT(rejectedCount, 500);
}

const ContextModel& getEnglishContextModel() {
  static const ContextModel model(
      readFile(test::getSourceDirectory() / "models/languages/en.context"));
  return model;
}

TEST(EnglishContext, DisambiguatesWordsWithSimilarSwipes) {
  struct WordPairCase {
    const char* text;
    const char* expected;
    const char* alternative;
  };
  for (const auto& [text, expected, alternative] : std::initializer_list<WordPairCase>{
           {"I want", "to", "too"},
           {"It was far", "too", "to"},
           {"come with", "us", "is"},
           {"My name", "is", "us"},
           {"turn it", "off", "of"},
           {"a couple", "of", "off"},
           {"one of", "our", "or"},
           {"it depends", "on", "in"},
           {"Fine. ", "if", "of"},
       }) {
    EXPECT_GT(computeLogRatio(getEnglishContextModel(), text, expected),
              computeLogRatio(getEnglishContextModel(), text, alternative) + 1)
        << text;
  }
}

TEST(EnglishContext, MatchesHistoryWithoutApostrophesOrCase) {
  EXPECT_GT(computeLogRatio(getEnglishContextModel(), "I’m", "glad"), 2);
  EXPECT_EQ(computeLogRatio(getEnglishContextModel(), "im", "glad"),
            computeLogRatio(getEnglishContextModel(), "I’m", "glad"));
  EXPECT_EQ(computeLogRatio(getEnglishContextModel(), "i dont", "know"),
            computeLogRatio(getEnglishContextModel(), "I don't", "know"));
  EXPECT_NE(computeLogRatio(getEnglishContextModel(), "were", "going"),
            computeLogRatio(getEnglishContextModel(), "we're", "going"));
}

TEST(BuiltInContext, DisambiguatesHomophones) {
  for (const auto& [language, text, expected, alternative] :
       std::initializer_list<std::array<const char*, 4>>{
           {"fr", "Il", "a", "à"},
           {"fr", "Il a", "mangé", "mange"},
           {"fr", "Je vais", "à", "a"},
           {"es", "No sé", "qué", "que"},
           {"nl", "Dit is", "een", "en"},
           {"de", "Guten", "Morgen", "morgen"},
           {"de", "Ich komme", "morgen", "Morgen"},
           {"it", "Questo", "è", "e"},
       }) {
    const ContextModel model(
        readFile(test::getSourceDirectory() / "models/languages" / (language + ".context"s)));
    EXPECT_GT(computeLogRatio(model, text, expected), computeLogRatio(model, text, alternative) + 1)
        << text;
  }
}

TEST(EnglishContext, PredictsCommonWordsAndNoStockNames) {
  const ContextModel& model = getEnglishContextModel();
  EXPECT_EQ(model.predictWords(model.findHistory("thank", nativeUnicode()), 1).at(0).spelling,
            "you");
  for (const auto& prediction : model.predictWords(model.findHistory("", nativeUnicode()), 100)) {
    EXPECT_NE(prediction.spelling, "Tom");
  }
}

}  // namespace
}  // namespace anyswipe
