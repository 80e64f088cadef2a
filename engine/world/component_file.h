#pragma once

#include "engine/schema/descriptions.h"

namespace diorama {

/// The fields in a file that holds those of one component, with names and choices spelt as the component has
/// them. What is wrong with it goes to `problems`, with paths from the top of the file.
Value fieldsOfFile(const ComponentType& type, const Value& file, Diagnostics& problems);

} // namespace diorama
