#pragma once

#include <fmt/format.h>
#include <tl/expected.hpp>

#include <string>

namespace diorama {

/// A value, or the reason why there is none, in words fit for a user.
template <class T>
using Result = tl::expected<T, std::string>;

template <class... Args>
tl::unexpected<std::string> failure(fmt::format_string<Args...> format, Args&&... args) {
    return tl::unexpected(fmt::format(format, std::forward<Args>(args)...));
}

} // namespace diorama
