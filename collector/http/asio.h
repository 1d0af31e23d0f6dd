#pragma once

#include <boost/asio/as_tuple.hpp>
#include <boost/asio/awaitable.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/use_awaitable.hpp>

namespace anyswipe::collector {

namespace asio = boost::asio;
using asio::ip::tcp;

/// A completion token that returns an operation's error code instead of throwing it.
inline constexpr auto kAwaitWithError = asio::as_tuple(asio::use_awaitable);

}  // namespace anyswipe::collector
