#include "engine/animation/animation_feature.h"

#include "engine/animation/animation_functions.h"
#include "engine/animation/names.h"
#include "engine/animation/skinning.h"
#include "engine/schema/describe.h"

namespace diorama {
namespace {

template <Names (*list)(const Model&), bool ofParent = false>
Names optionsFrom(const World& world, Entity entity) {
    const auto* loaded = world.get<LoadedModel>(ofParent ? world.parent(entity) : entity);
    return loaded != nullptr ? list(*loaded->model) : Names();
}

float playingLength(const World& world, Entity entity) {
    const auto* binding = world.get<AnimationBinding>(entity);
    return binding != nullptr && binding->clip != nullptr ? binding->clip->duration : 0;
}

tl::unexpected<Diagnostic> blame(Diagnostic fault, Path path) {
    fault.path = std::move(path);
    return tl::unexpected(std::move(fault));
}

InitResult<AnimationBinding> bindAnimation(AssetCache& /*assets*/, const LoadedModel& loaded,
                                           const Animator& animator, const ListOf<Layer>& layers) {
    const Model& model = *loaded.model;
    const Clip* first = model.clips.empty() ? nullptr : &model.clips.front();
    const InitResult<const Clip*> clip = animator.clip ? findClip(model, *animator.clip) : first;
    if (!clip) {
        return blame(clip.error(), fieldPath("animator", "clip"));
    }

    AnimationBinding binding{loaded.model, *clip};
    for (std::size_t i = 0; i < layers.items.size(); ++i) {
        const Layer& layer = layers.at(i);
        const InitResult<const Clip*> own = layer.clip ? findClip(model, *layer.clip) : first;
        const InitResult<std::int32_t> joint = layer.joint ? findJoint(model, *layer.joint) : -1;
        if (!own || !joint) {
            return blame(own ? joint.error() : own.error(),
                         componentPath("layer") / layers.items[i]->key / (own ? "joint" : "clip"));
        }
        binding.layers.push_back({*own, *joint >= 0 ? subtreeOf(model.skeleton, *joint) : JointRange()});
    }
    return binding;
}

InitResult<IkBinding> bindIk(AssetCache& /*assets*/, const LoadedModel& loaded, const ListOf<Chain>& chains) {
    IkBinding binding;
    for (std::size_t i = 0; i < chains.items.size(); ++i) {
        const Chain& chain = chains.at(i);
        const InitResult<std::int32_t> joint =
            chain.joint
                ? (chain.type == ChainType::TwoBone ? findLimbTip : findJoint)(*loaded.model, *chain.joint)
                : -1;
        if (!joint) {
            return blame(joint.error(), componentPath("ik") / chains.items[i]->key / "joint");
        }
        binding.joints.push_back(*joint);
    }
    return binding;
}

template <class Clock>
FieldsBuilder<Clock> describeClock(FieldsBuilder<Clock> fields, const std::optional<FieldTimeline>& timeline,
                                   const char* weightHelp) {
    return fields
        .template field<std::optional<std::string>>("clip", &Clock::clip,
                                                    {.help = "Its name, or its index as text if it has none.",
                                                     .whenUnset = "the first",
                                                     .options = optionsFrom<clipNames>})
        .template field<float>(
            "time", &Clock::time,
            {.help = "Where in the clip it is. This runs on as it plays.", .unit = "s", .timeline = timeline})
        .template field<float>("speed", &Clock::speed,
                               {.help = "0 holds the pose, and less plays backwards."})
        .template field<bool>("loop", &Clock::loop, {.help = "Otherwise it stops at the end."})
        .template field<float>("weight", &Clock::weight,
                               {.help = weightHelp, .min = 0, .max = 1, .step = 0.005});
}

void describeAnimationComponents(Schema& schema) {
    describeClock(describeComponent<Animator>(schema, "animator", "Plays a clip of the model."),
                  FieldTimeline{"clip", playingLength}, "0 is the rest pose.");
    describeClock(
        describeList<Layer>(schema, "layer",
                            "A clip that is mixed over the animator's, and over the layers before it."),
        {}, "1 replaces what is below it.")
        .field("joint", &Layer::joint,
               {.help = "It moves only this joint and its descendants.",
                .whenUnset = "all joints",
                .options = optionsFrom<jointNames>});

    describeList<Chain>(schema, "ik", "Bends a limb, or turns a joint, towards an entity.")
        .field("type", &Chain::type,
               {.help = "A limb that reaches, or a joint that looks.", .choices = {"two_bone", "look_at"}})
        .field("joint", &Chain::joint,
               {.help = "The end of the limb, or the joint that looks.",
                .whenUnset = "none",
                .options = optionsFrom<jointNames>})
        .field("target", &Chain::target, {.help = "What it reaches for or looks at."})
        .field("pole", &Chain::pole,
               {.help = "What the elbow or the knee points to.", .onlyIf = {{"type", {"two_bone"}}}})
        .field("axis", &Chain::axis,
               {.help = "The joint's own direction that looks.", .onlyIf = {{"type", {"look_at"}}}})
        .field("weight", &Chain::weight,
               {.help = "0 leaves the animation as it is.", .min = 0, .max = 1, .step = 0.005});

    describeComponent<Attachment>(schema, "attachment",
                                  "Makes the transform relative to a joint of the parent's model.")
        .field(
            "joint", &Attachment::joint,
            {.help = "The joint to follow.", .whenUnset = "none", .options = optionsFrom<jointNames, true>});

    describeDerived<AnimationBinding>(schema, "binding");
    describeDerived<IkBinding>(schema, "chains");
    describeDerived<AttachmentBinding>(schema, "socket");
    describeDerived<SkinnedByCpu>(schema, "cpu_skin");
}

} // namespace

void addAnimationFeature(Schema& schema) {
    describeAnimationComponents(schema);
    addAnimationFunctions(schema);

    describeTransform(schema, "bind_animation", "Finds the clips and joints in the model.", bindAnimation);
    describeTransform(schema, "bind_ik", "Finds the chains' joints in the model.", bindIk);
    schema.transforms.add({"bind_attachment",
                           "Finds the joint in the parent's model.",
                           {schema.idOf<Attachment>()},
                           {schema.idOf<AttachmentBinding>()},
                           bindAttachment});

    describeSystem<Animation>(schema, "animate",
                              "Samples, blends, solves IK and works out the joints' matrices.")
        .step(&Animation::step, {.stage = "animation", .provides = {"poses"}});
    describeSystem<GpuSkinning>(schema, "skin_gpu", "Gives the vertex shader each character's matrices.")
        .step(&GpuSkinning::step, {.stage = "skinning", .needs = {"poses"}});
    describeSystem<CpuSkinning>(schema, "skin_cpu", "Deforms each character's vertices.")
        .step(&CpuSkinning::step, {.stage = "skinning", .needs = {"poses"}});

    schema.policies.add({.name = "animation",
                         .help = "Plays its model's clips.",
                         .requirements = {"render"},
                         .components = {"animator", "layer"},
                         .transforms = {"bind_animation"},
                         .systems = {"animate", "skin_gpu"}});
    schema.policies.add({.name = "ik",
                         .help = "Reaches for entities, or looks at them.",
                         .requirements = {"animation"},
                         .components = {"ik"},
                         .transforms = {"bind_ik"}});
    schema.policies.add({.name = "attachment",
                         .help = "Follows a joint of its parent's model.",
                         .requirements = {"spatial"},
                         .components = {"attachment"},
                         .transforms = {"bind_attachment"},
                         .systems = {"meshes", "animate"}});
    schema.policies.add({.name = "skin_gpu",
                         .help = "Is deformed by the graphics card, as it is by default.",
                         .requirements = {"animation"},
                         .conflicts = {"skin_cpu"},
                         .systems = {"skin_gpu"}});
    schema.policies.add({.name = "skin_cpu",
                         .help = "Is deformed by the processor.",
                         .requirements = {"animation"},
                         .conflicts = {"skin_gpu"},
                         .components = {"cpu_skin"},
                         .systems = {"skin_cpu"}});
}

} // namespace diorama
