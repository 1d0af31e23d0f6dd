#pragma once

#include <string>
#include <string_view>

namespace anyswipe::collector {

/// Returns a keyed hash of an IP address. The key exists only in this process's memory. An IPv6
/// address is reduced to its /64 prefix, which belongs to one subscriber.
std::string hashClientAddress(std::string_view address);

/// Returns the address that the nearest proxy appended to X-Forwarded-For. Earlier entries are
/// controlled by the client.
std::string_view getLastForwardedAddress(std::string_view header);

}  // namespace anyswipe::collector
