#pragma once

#include <string_view>

namespace diorama {

// What the fuzzers call. Each takes any bytes, and throws std::logic_error if a promise is broken.

void fuzzScene(std::string_view bytes);
void fuzzJournal(std::string_view bytes);
void fuzzModel(std::string_view bytes);

} // namespace diorama
