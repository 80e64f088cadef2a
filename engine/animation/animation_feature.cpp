#include "engine/animation/animation_feature.h"

#include "engine/animation/animation.h"
#include "engine/animation/animation_functions.h"
#include "engine/animation/names.h"
#include "engine/animation/skinning.h"
#include "engine/render/render_feature.h"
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

Names animatorClips(const World& world, Entity entity) {
    const InitResult<ClipChoice> choice = world.system<Animation>()->clipsOf(entity);
    return choice ? choice->names() : Names();
}

/// Of all its layers, since a field's options don't know their item.
Names layerClips(const World& world, Entity entity) {
    const auto* layers = world.get<ListOf<Layer>>(entity);
    if (layers == nullptr) {
        return {};
    }

    Names names;
    for (std::size_t i = 0; i < layers->items.size(); ++i) {
        if (const auto choice =
                world.system<Animation>()->clipsOf(entity, layers->at(i).source.value_or(""))) {
            std::ranges::copy_if(choice->names(), std::back_inserter(names), [&](const std::string& name) {
                return std::ranges::count(names, name) == 0;
            });
        }
    }
    return names;
}

/// `path` leads to the animator or the layer.
InitResult<AnimationBinding::BoundLayer> bindClip(const InitCall& call, const Animator& clock,
                                                  const Path& path) {
    const auto& model = static_cast<const LoadedModel*>(call.inputs[0])->model;
    const InitResult<ClipChoice> choice =
        call.world.system<Animation>()->clipLibrary().choiceFor(model, clock.source, call.assets);
    if (!choice) {
        return blame(choice.error(), path / "source");
    }

    const InitResult<std::shared_ptr<const Clip>> clip =
        clock.clip ? choice->find(*clock.clip) : choice->first();
    if (!clip) {
        return blame(clip.error(), path / "clip");
    }
    return AnimationBinding::BoundLayer{*choice, *clip};
}

InitResult<AnimationBinding> bindingOf(const InitCall& call) {
    const auto own = bindClip(call, *static_cast<const Animator*>(call.inputs[1]), componentPath("animator"));
    if (!own) {
        return tl::unexpected(own.error());
    }

    AnimationBinding binding{own->choice, own->clip};
    const Model& model = *own->choice.model;
    const auto& layers = *static_cast<const ListOf<Layer>*>(call.inputs[2]);
    for (std::size_t i = 0; i < layers.items.size(); ++i) {
        const Layer& layer = layers.at(i);
        const Path path = componentPath("layer") / layers.items[i]->key;
        const auto bound = bindClip(call, layer, path);
        if (!bound) {
            return tl::unexpected(bound.error());
        }

        const InitResult<std::int32_t> joint = layer.joint ? findJoint(model, *layer.joint) : -1;
        if (!joint) {
            return blame(joint.error(), path / "joint");
        }
        binding.layers.emplace_back(*bound).joints =
            *joint >= 0 ? subtreeOf(model.skeleton, *joint) : JointRange();
    }
    return binding;
}

/// It needs the World, for the clips that its entities share.
void bindAnimation(const InitCall& call) {
    detail::deliver(bindingOf(call), call);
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
                                   Names (*clips)(const World&, Entity), const char* weightHelp) {
    AssetKind clipFiles = modelAssetKind();
    clipFiles.builtins.clear();
    return fields
        .template field<std::optional<std::string>>(
            "source", &Clock::source,
            {.help = "Another model whose clips it plays, matched by joint name.",
             .asset = clipFiles,
             .whenUnset = "its own model"})
        .template field<std::optional<std::string>>(
            "clip", &Clock::clip,
            {.help = "The clip's name, or its index as text if it has no name.",
             .whenUnset = "the first",
             .options = clips})
        .template field<float>("time", &Clock::time,
                               {.help = "The current time in the clip, which advances as it plays.",
                                .unit = "s",
                                .timeline = timeline})
        .template field<float>(
            "speed", &Clock::speed,
            {.help = "The playback speed. 0 holds the pose, and a negative speed plays backwards."})
        .template field<bool>("loop", &Clock::loop,
                              {.help = "Whether the clip repeats. If not, it stops at its end."})
        .template field<float>("weight", &Clock::weight,
                               {.help = weightHelp, .min = 0, .max = 1, .step = 0.005});
}

void describeAnimationComponents(Schema& schema) {
    describeClock(describeComponent<Animator>(schema, "animator", "Plays a clip of the model."),
                  FieldTimeline{"clip", playingLength}, animatorClips,
                  "How strongly the clip applies. 0 leaves the rest pose.");
    describeClock(
        describeList<Layer>(schema, "layer",
                            "A clip that is mixed over the animator's, and over the layers before it."),
        {}, layerClips, "How strongly the layer applies. 1 replaces the clips before it.")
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
               {.help = "The joint's local axis that is turned towards the target.",
                .onlyIf = {{"type", {"look_at"}}}})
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
    schema.addStage({"animation", StageType::Place::Before, "late_update"});
    schema.addStage({"skinning", StageType::Place::Before, "cameras"});

    describeAnimationComponents(schema);
    addAnimationFunctions(schema);

    schema.transforms.add(
        {"bind_animation",
         "Finds the clips and joints in the model.",
         {schema.idOf<LoadedModel>(), schema.idOf<Animator>(), schema.idOf<ListOf<Layer>>()},
         {schema.idOf<AnimationBinding>()},
         bindAnimation});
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
