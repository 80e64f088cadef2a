#pragma once

#include "editor/commands/nested_edits.h"
#include "editor/extension/field_editor.h"

namespace diorama {

inline NestedValue nestedValueOf(const FieldBinding& binding, const std::string& entity) {
    const auto inside = binding.path.end() - static_cast<std::ptrdiff_t>(binding.depth);
    return {binding.source,
            entity,
            {binding.path.begin(), inside},
            binding.root != nullptr ? *binding.root : binding.field,
            {inside, binding.path.end()}};
}

} // namespace diorama
