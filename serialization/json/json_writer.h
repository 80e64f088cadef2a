#pragma once

#include "engine/schema/value.h"

namespace diorama {

/// What is not UTF-8 becomes U+FFFD, since no reader would take it.
void appendQuoted(std::string& out, std::string_view text);

/// Appends a value as JSON. The outer `levels` of objects, and lists that hold any, get a line for each part,
/// indented from `indent`. What is not finite becomes null.
void appendJson(std::string& out, const Value& value, int levels = 0, int indent = 0);

/// A whole file, with its last newline.
std::string jsonDocument(const Value& value, int levels);

} // namespace diorama
