#pragma once

#include "editor/commands/nested_edits.h"
#include "editor/extension/field_editor.h"

namespace diorama {

inline NestedValue nestedValueOf(const FieldBinding& binding, const std::string& entity) {
    const Path path = binding.pathOf(entity);
    const auto inside = path.end() - static_cast<std::ptrdiff_t>(binding.depth);
    return {binding.source,
            entity,
            {path.begin(), inside},
            binding.root != nullptr ? *binding.root : binding.field,
            {inside, path.end()}};
}

} // namespace diorama
