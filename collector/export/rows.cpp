#include "collector/export/rows.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "collector/store/points.h"

namespace anyswipe::collector {
namespace {

// A million rows have about 200 million numbers, so lines are formatted without a JSON tree.
void appendValue(std::string& line, std::string_view prefix, std::int64_t number) {
  std::array<char, 24> digits;
  line.append(prefix).append(digits.data(),
                             std::to_chars(digits.begin(), digits.end(), number).ptr);
}

/// Writes the shortest decimal that round-trips, always with a decimal point or an exponent.
void appendValue(std::string& line, std::string_view prefix, double number) {
  std::array<char, 32> digits;
  char* const end = std::to_chars(digits.begin(), digits.end(), number).ptr;
  line.append(prefix).append(digits.data(), end);
  if (std::none_of(digits.data(), end, [](char c) { return c == '.' || c == 'e'; })) line += ".0";
}

void appendValue(std::string& line, std::string_view prefix, std::string_view text) {
  line.append(prefix).append(Json(text).dump());
}

}  // namespace

void writeRows(Database& database, const ExportedSession& session, const RowCallback& onRow) {
  std::string line;
  std::int64_t id = session.firstRowId;
  for (
      Query row = database.query(
          R"(SELECT timestamp, word, orientation, points, sentence, word_index, distance, prompt_set
              FROM swipes WHERE session = ? ORDER BY id)",
          session.rowId);
      row.next();) {
    line.clear();
    appendValue(line, R"({"id":)", id++);
    appendValue(line, R"(,"session":)", session.publicId);
    appendValue(line, R"(,"timestamp":)", row.getInteger(0) + session.clockShiftMs);
    appendValue(line, R"(,"word":)", row.getText(1));
    appendValue(line, R"(,"canvas_width":)", static_cast<double>(session.boardWidth));
    appendValue(line, R"(,"canvas_height":)", static_cast<double>(session.boardHeight));
    appendValue(line, R"(,"orientation":)", row.getText(2));
    line += R"(,"data":[)";
    for (const Point& point : unpackPoints(row.getText(3))) {
      appendValue(line, line.back() == '[' ? R"({"x":)" : R"(,{"x":)", point.x);
      appendValue(line, R"(,"y":)", point.y);
      appendValue(line, R"(,"t":)",
                  static_cast<std::int64_t>(std::llround(point.t)) + session.clockShiftMs);
      line += '}';
    }
    appendValue(line, R"(],"sentence":)", row.getText(4));
    appendValue(line, R"(,"word_idx":)", row.getInteger(5));
    appendValue(line, R"(,"language":)", session.language);
    appendValue(line, R"(,"dual_finger":0,"layout":)", session.layoutName);
    appendValue(line, R"(,"distance":)", row.getReal(6));
    line += "}\n";
    onRow(line, row.getInteger(7));
  }
}

}  // namespace anyswipe::collector
