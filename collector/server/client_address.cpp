#include "collector/server/client_address.h"

#include <arpa/inet.h>

#include <algorithm>
#include <span>

#include "collector/base/crypto.h"
#include "core/text/text_fields.h"

namespace anyswipe::collector {

std::string hashClientAddress(std::string_view address) {
  static const std::string kHashKey = generateRandomToken();
  std::string network(address);
  in6_addr ipv6Address{};
  if (inet_pton(AF_INET6, network.c_str(), &ipv6Address) == 1 &&
      !IN6_IS_ADDR_V4MAPPED(&ipv6Address)) {
    const auto prefix = std::span(ipv6Address.s6_addr).first(8);
    network.assign(prefix.begin(), prefix.end());
  }
  return sha256Hex(kHashKey + network);
}

std::string_view getLastForwardedAddress(std::string_view header) {
  const std::string_view entry = trimWhitespace(header.substr(header.rfind(',') + 1));
  // Some proxies add the port, which differs for each connection.
  if (entry.starts_with('[')) return entry.substr(1, entry.find(']') - 1);
  return std::ranges::count(entry, ':') == 1 ? entry.substr(0, entry.find(':')) : entry;
}

}  // namespace anyswipe::collector
