#include "engine/schema/descriptions.h"
#include "engine/schema/near_miss.h"

#include "engine/schema/catalog.h"
#include <algorithm>
#include <array>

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

const char* nameOf(InitState state) {
    return std::array{"ready", "pending", "failed"}[static_cast<std::size_t>(state)];
}

void followHiding(Policy& policy, const std::string& name) {
    std::ranges::replace(policy.requirements, name, hiddenName(name));
    std::ranges::replace(policy.conflicts, name, hiddenName(name));
}

void followHiding(SystemType& system, const std::string& name) {
    std::ranges::replace(system.conflicts, name, hiddenName(name));
}

void followHiding(StageType& stage, const std::string& name) {
    if (stage.anchor == name) {
        stage.anchor = hiddenName(name);
    }
}

} // namespace diorama
