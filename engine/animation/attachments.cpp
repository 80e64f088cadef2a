#include "engine/animation/attachments.h"

#include "engine/animation/names.h"
#include "engine/world/entity_diagnostics.h"

namespace diorama {
namespace {

std::shared_ptr<const Model> parentModelOf(const World& world, Entity entity) {
    const auto* loaded = world.get<LoadedModel>(world.parent(entity));
    return loaded != nullptr ? loaded->model : nullptr;
}

} // namespace

Attachments::Attachments(World& world)
    : world_(world), placements_(*world.system<Placements>()),
      relay_(world, world.schema().idOf<Attachment>(),
             {.live = [this](Entity entity) { live_.put(entity, std::nullopt); },
              .notLive =
                  [this](Entity entity) {
                      live_.remove(entity);
                      placements_.setSocket(entity, std::nullopt);
                  }}) {}

void Attachments::follow(const std::function<const ModelPose*(Entity)>& modelPoseOf) {
    for (std::size_t i = 0; i < live_.size(); ++i) {
        const Entity entity = live_.owners()[i];
        const std::shared_ptr<const Model> model = parentModelOf(world_, entity);

        // A World reruns a transform only for the entity's own changes, and this one is about its parent.
        if (auto& seen = live_.records()[i]; !seen || seen->lock() != model || !model) {
            seen = model;
            world_.markChanged(entity, world_.schema().idOf<Attachment>());
        }

        const auto* binding = world_.get<AttachmentBinding>(entity);
        if (binding == nullptr || binding->joint < 0) {
            placements_.setSocket(entity, std::nullopt);
        } else {
            const ModelPose* modelPose = modelPoseOf(world_.parent(entity));
            const ModelNode& joint = model->nodes[binding->joint];
            placements_.setSocket(
                entity, (modelPose != nullptr ? modelPose->joints[binding->joint] : joint.placement) *
                            unscalingOf(joint));
        }
    }
}

std::int32_t Attachments::jointOf(Entity entity) const {
    const auto* binding = live_.contains(entity) ? world_.get<AttachmentBinding>(entity) : nullptr;
    return binding != nullptr ? binding->joint : -1;
}

void Attachments::advise(Diagnostics& out) const {
    for (const Entity entity : live_.owners()) {
        if (!world_.recipe(world_.parent(entity)).has(world_.schema().idOf<LoadedModel>())) {
            out.push_back(warningOn(world_, entity, componentPath("attachment"),
                                    "it follows no joint, since its parent has no model",
                                    "make it a child of the entity with the model"));
        }
    }
}

void bindAttachment(const InitCall& call) {
    const auto& attachment = *static_cast<const Attachment*>(call.inputs.front());
    const std::shared_ptr<const Model> model = parentModelOf(call.world, call.entity);
    if (!model || !attachment.joint) {
        return;
    }

    if (InitResult<std::int32_t> joint = findJoint(*model, *attachment.joint)) {
        static_cast<AttachmentBinding*>(call.outputs.front())->joint = *joint;
    } else {
        call.failures.emplace_back(std::move(joint.error())).path = fieldPath("attachment", "joint");
    }
}

} // namespace diorama
