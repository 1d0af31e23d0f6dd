#pragma once

#include <cerrno>
#include <stdexcept>
#include <string>

#include "core/base/error.h"

namespace anyswipe::collector {

/// A request that the store rejects. The message is safe to show to a donor.
class StoreError : public Error {
 public:
  enum Reason { kBadSession, kUnknownReceipt, kWithdrawn, kClosed, kStorageFull };

  StoreError(Reason reason, const std::string& message) : Error(message), reason_(reason) {}

  [[nodiscard]] Reason reason() const { return reason_; }

 private:
  Reason reason_;
};

/// Whether `errorNumber` means a full disk, an exceeded quota or an exceeded file size limit.
inline bool isOutOfSpace(int errorNumber) {
  return errorNumber == ENOSPC || errorNumber == EDQUOT || errorNumber == EFBIG;
}
inline StoreError makeStorageFullError() {
  return {StoreError::kStorageFull, "the collector's disk is full"};
}
inline StoreError makeUnknownReceiptError() {
  return {StoreError::kUnknownReceipt, "no donation has this receipt"};
}

/// An internal failure. It does not derive from Error, so that it is never reported as bad input.
class DatabaseError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace anyswipe::collector
