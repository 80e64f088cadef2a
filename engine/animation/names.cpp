#include "engine/animation/names.h"

#include "engine/animation/components.h"
#include "engine/schema/near_miss.h"
#include "engine/spatial/loaded_model.h"
#include "engine/world/world.h"

namespace diorama {

Names jointNames(const Model& model) {
    Names names(model.nodes.size());
    std::ranges::transform(model.nodes, names.begin(), &ModelNode::key);
    return names;
}

InitResult<std::int32_t> findJoint(const Model& model, std::string_view name) {
    if (const auto node = std::ranges::find(model.nodes, name, &ModelNode::key); node != model.nodes.end()) {
        return static_cast<std::int32_t>(node - model.nodes.begin());
    }
    return tl::unexpected(Diagnostic{.message = fmt::format("the model has no joint '{}'", name),
                                     .fix = suggestAmong(name, jointNames(model))});
}

InitResult<std::int32_t> findLimbTip(const Model& model, std::string_view name) {
    return findJoint(model, name).and_then([&](std::int32_t tip) -> InitResult<std::int32_t> {
        if (const std::int32_t middle = model.skeleton.parents[tip];
            middle >= 0 && model.skeleton.parents[middle] >= 0) {
            return tip;
        }
        return tl::unexpected(
            Diagnostic{.message = fmt::format("the joint '{}' does not have two bones above it", name),
                       .fix = "name the end of the limb, such as a hand or a foot"});
    });
}

InitResult<const Model*> findAnimatedModel(const World& world, Entity entity) {
    if (const auto* loaded = world.get<LoadedModel>(entity);
        loaded != nullptr && world.get<Animator>(entity) != nullptr) {
        return loaded->model.get();
    }

    return tl::unexpected(
        Diagnostic{.message = fmt::format("'{}' has no animated model", world.label(entity)),
                   .fix = "add the policy 'animation'"});
}

} // namespace diorama
