#include "collector/base/crypto.h"

#include <sodium.h>

#include <array>
#include <span>
#include <stdexcept>
#include <vector>

namespace anyswipe::collector {
namespace {

using Digest = std::array<unsigned char, crypto_hash_sha256_BYTES>;

void initializeSodium() {
  static const bool isInitialized = sodium_init() >= 0;
  if (!isInitialized) throw std::runtime_error("libsodium failed to initialize");
}

Digest sha256(std::string_view bytes) {
  initializeSodium();
  Digest digest{};
  crypto_hash_sha256(digest.data(), reinterpret_cast<const unsigned char*>(bytes.data()),
                     bytes.size());
  return digest;
}

std::string toHex(std::span<const unsigned char> bytes) {
  std::string text(2 * bytes.size(), '\0');
  sodium_bin2hex(text.data(), text.size() + 1, bytes.data(), bytes.size());
  return text;
}

std::vector<unsigned char> generateRandomBytes(std::size_t count) {
  initializeSodium();
  std::vector<unsigned char> bytes(count);
  randombytes_buf(bytes.data(), count);
  return bytes;
}

}  // namespace

std::string sha256Hex(std::string_view bytes) { return toHex(sha256(bytes)); }

bool isSha256Hex(std::string_view text) {
  return text.size() == 2 * sizeof(Digest) &&
         text.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

std::string generateRandomToken(std::size_t byteCount) {
  return toHex(generateRandomBytes(byteCount));
}

std::string generateUuid() {
  std::vector<unsigned char> bytes = generateRandomBytes(16);
  bytes[6] = (bytes[6] & 0x0F) | 0x40;
  bytes[8] = (bytes[8] & 0x3F) | 0x80;
  std::string text = toHex(bytes);
  for (const std::size_t position : {8, 13, 18, 23}) text.insert(position, "-");
  return text;
}

std::uint32_t generateRandomInteger(std::uint32_t bound) {
  initializeSodium();
  return randombytes_uniform(bound);
}

bool constantTimeEquals(std::string_view a, std::string_view b) {
  // Compare digests, which have equal lengths even if `a` and `b` do not.
  return sodium_memcmp(sha256(a).data(), sha256(b).data(), sizeof(Digest)) == 0;
}

}  // namespace anyswipe::collector
