#include "engine/schema/descriptions.h"
#include "engine/schema/near_miss.h"

#include <algorithm>

namespace diorama {

std::string ComponentType::suggestField(std::string_view wrong) const {
    NearMiss search(wrong);
    search.consider(switchable || isList() ? kEnabledKey : "");
    for (const Field& each : fields) {
        search.consider(each.name);
    }
    return search.suggestion();
}

tl::unexpected<Diagnostic> faultIn(std::string component, std::string field, std::string message,
                                   std::string fix) {
    return tl::unexpected(Diagnostic{.path = fieldPath(std::move(component), std::move(field)),
                                     .message = std::move(message),
                                     .fix = std::move(fix)});
}

} // namespace diorama
