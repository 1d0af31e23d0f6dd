// Prompts that come from a donor's own word list, which the server does not have.
#pragma once

namespace anyswipe {

/// The empty prompt set that stands for every donor's list. Stored swipes refer to its SHA-256, so
/// its text must not change.
inline constexpr const char* kDonorWordSet =
    R"({"version":1,"kind":"words","language":"mul",)"
    R"("source":"Donors' own word lists","licence":"unknown","items":[]})";
inline constexpr const char* kDonorWordSetVersion =
    "420b2ec31fa0663d53849054550aad5ccdda7924bebb7f749783f73ea7153897";

}  // namespace anyswipe
