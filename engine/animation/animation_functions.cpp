#include "engine/animation/animation_functions.h"

#include "engine/animation/animation.h"
#include "engine/animation/names.h"
#include "engine/schema/describe_function.h"

namespace diorama {
namespace {

template <class T>
T orThrow(const InitResult<T>& found) {
    return found ? *found : throw std::invalid_argument(found.error().explanation());
}

const Model& animatedModelOf(const World& world, Entity entity) {
    return *orThrow(findAnimatedModel(world, entity));
}

using ClipSource = std::optional<std::string>;

std::shared_ptr<const Clip> clipOf(const World& world, Entity entity, const std::string& name,
                                   const ClipSource& source) {
    animatedModelOf(world, entity);
    return orThrow(orThrow(world.system<Animation>()->clipsOf(entity, source)).find(name));
}

void publishWithSource(World& world, Message message, const ClipSource& source) {
    if (source) {
        message.parts.emplace_back(*source);
    }
    world.post().publish(std::move(message));
}

void playClip(World& world, Entity entity, const std::string& clip, const ClipSource& source) {
    if (world.valid(entity)) {
        clipOf(world, entity, clip, source);
        publishWithSource(world, {{std::string(kPlayMessage), entity, clip}}, source);
    }
}

void crossFadeTo(World& world, Entity entity, const std::string& clip, std::optional<double> seconds,
                 const ClipSource& source) {
    if (world.valid(entity)) {
        clipOf(world, entity, clip, source);
        publishWithSource(world, {{std::string(kCrossFadeMessage), entity, clip, seconds.value_or(0.25)}},
                          source);
    }
}

double clipLength(const World& world, Entity entity, const std::string& clip, const ClipSource& source) {
    return world.valid(entity) ? clipOf(world, entity, clip, source)->duration : 0;
}

glm::vec3 jointPosition(const World& world, Entity entity, const std::string& name) {
    if (!world.valid(entity)) {
        return glm::vec3(0);
    }

    const Model& model = animatedModelOf(world, entity);
    const std::int32_t joint = orThrow(findJoint(model, name));
    const Character* character = world.system<Animation>()->characterOf(entity);
    return worldMatrixOf(world, entity) *
           (character != nullptr ? character->modelPose.joints[joint] : model.nodes[joint].placement)[3];
}

float checkedWeight(double weight) {
    return weight >= 0 && weight <= 1
               ? static_cast<float>(weight)
               : throw std::invalid_argument(fmt::format("a weight is from 0 to 1, not {}", weight));
}

Animation::ScriptPose& openPose(World& world) {
    auto* animation = world.system<Animation>();
    if (animation == nullptr || !animation->scriptPose().model ||
        animation->scriptPose().frame != world.frame()) {
        throw std::invalid_argument("no pose is open; call pose.begin(entity) first, in the same frame");
    }
    return animation->scriptPose();
}

/// A sample that was not blended counts in full.
Animation::ScriptPose& settledPose(World& world) {
    Animation::ScriptPose& pose = openPose(world);
    if (std::exchange(pose.hasSample, false)) {
        pose.scratch.blend(1);
    }
    return pose;
}

void beginPose(World& world, Entity entity) {
    animatedModelOf(world, entity);
    if (!world.enabled(entity, world.schema().idOf<Animator>())) {
        throw std::invalid_argument(fmt::format(
            "the animator of '{}' is disabled, so it shows no pose; leave it enabled", world.label(entity)));
    }

    Animation::ScriptPose& pose = world.system<Animation>()->scriptPose();
    pose.entity = entity;
    pose.model = world.get<LoadedModel>(entity)->model;
    pose.frame = world.frame();
    pose.hasSample = false;
    pose.scratch.reserveFor(pose.model->skeleton);
    pose.scratch.begin(pose.model->skeleton);
}

void samplePose(World& world, const std::string& clip, double seconds, const ClipSource& source) {
    Animation::ScriptPose& pose = settledPose(world);
    // Its entity may have been destroyed, or given another model, since the pose was begun.
    const auto* animator = world.get<Animator>(pose.entity);
    const ClipChoice choice = orThrow(world.system<Animation>()->clipLibrary().choiceFor(
        pose.model, source || animator == nullptr ? source : animator->source, world.assets()));
    pose.scratch.sample(*orThrow(choice.find(clip)), static_cast<float>(seconds));
    pose.hasSample = true;
}

void blendPose(World& world, double weight, const std::optional<std::string>& joint) {
    Animation::ScriptPose& pose = openPose(world);
    if (!std::exchange(pose.hasSample, false)) {
        throw std::invalid_argument("there is nothing to blend; call pose.sample first");
    }
    pose.scratch.blend(checkedWeight(weight),
                       joint ? subtreeOf(pose.model->skeleton, orThrow(findJoint(*pose.model, *joint)))
                             : JointRange());
}

glm::vec3 inModel(const World& world, const Animation::ScriptPose& pose, const glm::vec3& point) {
    return world.valid(pose.entity)
               ? glm::vec3(glm::inverse(worldMatrixOf(world, pose.entity)) * glm::vec4(point, 1))
               : point;
}

void reachInPose(World& world, const std::string& joint, glm::vec3 target, std::optional<glm::vec3> pole,
                 std::optional<double> weight) {
    Animation::ScriptPose& pose = settledPose(world);
    solve({.joint = orThrow(findLimbTip(*pose.model, joint)),
           .target = inModel(world, pose, target),
           .pole = pole ? std::optional(inModel(world, pose, *pole)) : std::nullopt,
           .weight = checkedWeight(weight.value_or(1))},
          pose.scratch);
}

void lookInPose(World& world, const std::string& joint, glm::vec3 target, std::optional<glm::vec3> axis,
                std::optional<double> weight) {
    Animation::ScriptPose& pose = settledPose(world);
    solve({.type = ChainType::LookAt,
           .joint = orThrow(findJoint(*pose.model, joint)),
           .target = inModel(world, pose, target),
           .axis = axis.value_or(Chain().axis),
           .weight = checkedWeight(weight.value_or(1))},
          pose.scratch);
}

void commitPose(World& world) {
    settledPose(world);
    world.system<Animation>()->commitScriptPose();
}

} // namespace

void addAnimationFunctions(Schema& schema) {
    describeFunction(schema, "entity:play", {"entity", "clip", "source"},
                     "Starts a clip from its beginning. A source becomes the animator's.", playClip);
    describeFunction(schema, "entity:crossFade", {"entity", "clip", "seconds", "source"},
                     "Fades to a clip, by default in 0.25 s, unless it is playing already.", crossFadeTo);
    describeFunction(schema, "entity:clipLength", {"entity", "clip", "source"}, "In seconds.", clipLength);
    describeFunction(schema, "entity:jointPosition", {"entity", "joint"}, "Where a joint is in the world.",
                     jointPosition);

    describeFunction(schema, "pose.begin", {"entity"},
                     "Starts posing an animated entity, from its rest pose.", beginPose);
    describeFunction(schema, "pose.sample", {"clip", "seconds", "source"},
                     "Reads a clip. It counts in full unless pose.blend follows.", samplePose);
    describeFunction(schema, "pose.blend", {"weight", "joint"},
                     "Mixes the sample in: into one joint and its descendants, or into all.", blendPose);
    describeFunction(schema, "pose.ik", {"joint", "target", "pole", "weight"},
                     "Bends the two bones above a joint, to bring it to a point in the world.", reachInPose);
    describeFunction(schema, "pose.lookAt", {"joint", "target", "axis", "weight"},
                     "Turns a joint's axis, by default +Z, to a point in the world.", lookInPose);
    describeFunction(schema, "pose.commit", {}, "Shows the pose in this frame, in place of the animator's.",
                     commitPose);
}

} // namespace diorama
