// Library headers that nearly every translation unit includes. They are precompiled for clang-tidy.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <functional>
#include <map>
#include <nlohmann/json.hpp>
#include <ranges>
