#pragma once

#include <string>
#include <string_view>

namespace diorama {

bool isUtf8(std::string_view text);

/// With U+FFFD in place of each sequence that is not UTF-8.
std::string validUtf8(std::string_view text);

std::string_view withoutByteOrderMark(std::string_view text);

} // namespace diorama
