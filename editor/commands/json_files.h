#pragma once

#include "editor/model/entity_source.h"

namespace diorama {

// For files of the project that are one JSON object, such as materials and diorama.json.

/// The error names the line.
Result<Value> readObjectFile(const fs::path& root, const std::string& path);

/// Sets some of its members, or for null takes them out, and saves it at once. That is an undo step of the
/// source, which takes back just those members, whatever has happened to the others since.
Result<void> editObjectFile(EntitySource& source, const std::string& path, const std::vector<Member>& members,
                            const QString& label);

/// Has all that use the file show other contents for now, or with none its own again.
void previewObjectFile(EntitySource& source, const std::string& path, const std::optional<Value>& contents);

} // namespace diorama
