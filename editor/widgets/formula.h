#pragma once

#include <functional>
#include <optional>
#include <string_view>

namespace diorama {

/// Gives a number's new value from its old one.
using Formula = std::function<double(double)>;

/// Reads "2*3+1", "(1+2)/4", "0,2", or a change such as "+=5", "-=1", "*=2" or "/=2".
/// Nothing if that is not what the text is, or its value is not finite.
std::optional<Formula> readFormula(std::string_view text);

} // namespace diorama
