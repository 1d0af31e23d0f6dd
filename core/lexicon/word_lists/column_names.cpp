#include "core/lexicon/word_lists/column_names.h"

#include <algorithm>
#include <string>

#include "core/text/letters.h"

namespace anyswipe {
namespace {

// Each list covers the built-in languages, with a space on both sides of every name.
constexpr std::string_view kWordNames =
    " word words wordform form token tokens term lemma spelling unigram wort wörter wortform mot "
    "mots palabra palabras palavra parola woord słowo wyraz kelime sözcük слово словоформа λέξη "
    "کلمه واژه ";
constexpr std::string_view kCountNames =
    " count counts cnt n freq freqcount frequency frequencies occurrence occurrences hits weight "
    "probability prob anzahl häufigkeit haeufigkeit frequenz fréquence frequence nombre frecuencia "
    "cantidad frequência frequencia contagem frequenza conteggio frequentie aantal częstość "
    "częstotliwość liczba sıklık frekans sayı частота частотность количество кількість συχνότητα "
    "بسامد فراوانی تعداد ";
constexpr std::string_view kRankNames =
    " rank ranking rang rango ranga platz posición posição posizione pozycja sıra ранг κατάταξη "
    "رتبه ";
constexpr std::string_view kQualifiers =
    " total raw absolute abs relative rel per million value values of number num ";
constexpr std::string_view kTotalLabels =
    " total totals sum summe gesamt ergebnis totale totaal somme suma soma razem toplam итого "
    "всего разом усього σύνολο جمع مجموع ";

bool containsName(std::string_view names, std::string_view name) {
  return names.contains(" " + std::string(name) + " ");
}

}  // namespace

ColumnRole classifyColumnName(std::string_view name, const Unicode& unicode) {
  constexpr std::size_t kMaxNameBytes = 100;
  if (name.size() > kMaxNameBytes) return ColumnRole::kNone;
  // The role that comes last in ColumnRole takes precedence: "word frequency rank" is a rank.
  ColumnRole role = ColumnRole::kNone;
  std::string token;
  for (const char byte : toUtf8(foldText(name, unicode)) + " ") {
    if ((byte >= 'a' && byte <= 'z') || static_cast<unsigned char>(byte) >= 0x80) {
      token += byte;
      continue;
    }
    const ColumnRole tokenRole = containsName(kWordNames, token)    ? ColumnRole::kWord
                                 : containsName(kCountNames, token) ? ColumnRole::kCount
                                 : containsName(kRankNames, token)  ? ColumnRole::kRank
                                 : token == "zipf"                  ? ColumnRole::kZipf
                                                                    : ColumnRole::kNone;
    if (tokenRole == ColumnRole::kNone && !token.empty() && !containsName(kQualifiers, token)) {
      return ColumnRole::kNone;
    }
    role = std::max(role, tokenRole);
    token.clear();
  }
  return role;
}

std::string_view getRoleName(ColumnRole role) {
  switch (role) {
    case ColumnRole::kWord:
      return "word";
    case ColumnRole::kCount:
      return "count";
    case ColumnRole::kZipf:
      return "zipf";
    case ColumnRole::kRank:
      return "rank";
    case ColumnRole::kRowNumber:
      return "row number";
    case ColumnRole::kNone:
      break;
  }
  return "";
}

bool isTotalLabel(std::string_view cell, const Unicode& unicode) {
  std::string label = toUtf8(foldText(cell, unicode));
  if (label.ends_with(':')) label.pop_back();
  return label == "grand total" || (!label.contains(' ') && containsName(kTotalLabels, label));
}

}  // namespace anyswipe
