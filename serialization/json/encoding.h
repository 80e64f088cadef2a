#pragma once

#include <string>

namespace diorama {

/// UTF-16 with a byte order mark, as some Windows programs save it, becomes UTF-8. All else stays as it is,
/// damaged UTF-16 included.
std::string asUtf8(std::string bytes);

} // namespace diorama
