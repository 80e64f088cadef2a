#include "engine/schema/descriptions.h"

#include <algorithm>

namespace diorama {

const Field* ComponentType::field(std::string_view fieldName) const {
    const auto found = std::ranges::find(fields, fieldName, &Field::name);
    return found != fields.end() ? &*found : nullptr;
}

tl::unexpected<Diagnostic> faultIn(std::string component, std::string field, std::string message) {
    return tl::unexpected(
        Diagnostic{.path = fieldPath(std::move(component), std::move(field)), .message = std::move(message)});
}

} // namespace diorama
