#pragma once

#include <stdexcept>

namespace anyswipe {

/// Reports invalid input. The message is shown to the user, and names the location and the cause.
/// An object whose method throws an Error is unchanged (the strong exception guarantee).
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace anyswipe
