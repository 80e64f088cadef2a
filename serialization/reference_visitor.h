#pragma once

#include "serialization/file_fields.h"

namespace diorama {

/// What is done about the project paths that a file refers to.
struct ReferenceVisitor {
    std::function<bool(const std::string& path)> wants;

    /// Gets each wanted one with its offset in the file, and may give another.
    std::function<std::optional<std::string>(const std::string& path, std::size_t offset)> take;

    std::optional<std::string> operator()(const std::string& path, std::size_t offset) const {
        return wants(path) ? take(path, offset) : std::nullopt;
    }
};

/// Whether a file is of a kind that can name other files.
bool mayHoldReferences(const World& world, const std::string& path);

// Each of these shows the visitor the references that it wants, and gives its input with the visitor's
// replacements.

/// The file has moved from the project path `was` to `is`, which may be the same. With `keepsWorkingLinks`, a
/// model's link that leads to a file is left alone. Throws std::invalid_argument for a new path that Lua's
/// `require` cannot spell.
std::string visitFileReferences(const World& world, std::string_view bytes, const std::string& was,
                                const std::string& is, const ReferenceVisitor& visitor,
                                bool keepsWorkingLinks = false);

/// For a scene, a material or the project's settings. `file` says which.
std::string visitJsonReferences(const World& world, std::string_view text, const std::string& file,
                                const ReferenceVisitor& visitor);

/// `path` leads from the entity to the value. During each visit, it leads to the reference.
Value visitValueReferences(const World& world, const EntityValues& entity, const Value& value, Path& path,
                           const ReferenceVisitor& visitor);

} // namespace diorama
