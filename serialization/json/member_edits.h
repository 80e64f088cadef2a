#pragma once

#include "engine/schema/value.h"
#include <optional>

namespace diorama {

/// The text of a JSON object with one member set or, for null, taken out. All else stays as it was written,
/// comments too. The text must be valid, and a key matches in any letter case.
std::string withMemberSet(std::string_view json, std::string_view key, const Value& value);

} // namespace diorama
