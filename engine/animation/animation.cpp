#include "engine/animation/animation.h"

#include "assets/parallel.h"
#include "engine/animation/names.h"

#include "engine/world/exported_entity.h"
#include <glm/gtc/type_ptr.hpp>

namespace diorama {
namespace {

constexpr std::size_t kMostAnimationMessages = 200'000;

/// A fade that is cut short by another lingers, but not for ever.
constexpr std::size_t kMostFades = 64;

/// Fewer are not worth waking a thread for.
constexpr std::size_t kFewCharacters = 8;

/// How many characters in a row can reach for what the one before holds, within one frame.
constexpr int kLongestReach = 4;

constexpr Color kBoneColor{{1, 0.85f, 0.35f, 1}};

struct KeptPose {
    ModelPose pose;
    bool isSkinned = false;
};

template <class Visit>
void forEachIndex(std::size_t count, Visit visit) {
    if (count >= kFewCharacters) {
        forEachInEqualShares(count, visit);
        return;
    }

    for (std::size_t index = 0; index < count; ++index) {
        visit(index);
    }
}

} // namespace

Animation::Animation(World& world)
    : world_(world), placements_(*world.system<Placements>()), meshes_(*world.system<Meshes>()),
      ikBinding_(world.schema().idOf<IkBinding>()),
      mailbox_(world.post().subscribeToFamily("animation.", kMostAnimationMessages)), attachments_(world),
      animatorRelay_(world, world.schema().idOf<Animator>(),
                     {.live = [this](Entity entity) { join(entity); },
                      .notLive = [this](Entity entity) { leave(entity); }}),
      modelRelay_(world, world.schema().idOf<LoadedModel>(),
                  {.removed = [this](Entity entity) { leave(entity); }}),
      bindingRelay_(world, world.schema().idOf<AnimationBinding>(),
                    {.added = [this](Entity entity) { join(entity); },
                     .removed = [this](Entity entity) { unbind(entity); }}) {}

void Animation::step() {
    takeMessages();
    poseAll(static_cast<float>(world_.frameSeconds()));

    for (std::size_t i = 0; i < characters_.size(); ++i) {
        if (hasFinished_[i] != 0) {
            world_.post().publish({{std::string(kFinishedMessage), characters_.owners()[i],
                                    characters_.records()[i]->binding->clip->name}});
        }
    }
}

void Animation::refresh() {
    poseAll(std::nullopt);
}

Character* Animation::characterOf(Entity entity) {
    return characters_.contains(entity) ? characters_.find(entity)->get() : nullptr;
}

InitResult<ClipChoice> Animation::clipsOf(Entity entity, const std::optional<std::string>& source) {
    if (const auto* binding = world_.get<AnimationBinding>(entity); binding != nullptr && !source) {
        return binding->choice;
    }
    return findAnimatedModel(world_, entity).and_then([&](const Model* /*model*/) {
        return clipLibrary_.choiceFor(world_.get<LoadedModel>(entity)->model,
                                      source ? source : world_.get<Animator>(entity)->source,
                                      world_.assets());
    });
}

void Animation::forEachCharacter(const std::function<void(Entity, Character&)>& work) {
    forEachIndex(characters_.size(), [&](std::size_t index) {
        work(characters_.owners()[index], *characters_.records()[index]);
    });
}

void Animation::commitScriptPose() {
    if (Character* character = characterOf(scriptPose_.entity);
        character != nullptr && character->model == scriptPose_.model) {
        scriptPose_.scratch.commit(character->modelPose);
        character->posedByScript = world_.frame();
        moveAttachments();
    }
    scriptPose_.model.reset();
}

std::size_t Animation::scratchBytes() const {
    std::size_t bytes = scriptPose_.scratch.bytes();
    for (const ScratchPose& scratch : scratches_) {
        bytes += scratch.bytes();
    }
    return bytes;
}

void Animation::report(Entity entity, std::vector<Member>& out) {
    const Character* character = characterOf(entity);
    if (character == nullptr) {
        return;
    }

    std::vector<Member> joints;
    std::set<std::string_view> named;
    for (std::size_t joint = 0; joint < character->modelPose.joints.size(); ++joint) {
        if (const std::string& name = character->model->skeleton.names[joint];
            !name.empty() && named.insert(name).second) {
            const glm::mat4 matrix = placements_.worldMatrix(entity) * character->modelPose.joints[joint];
            joints.push_back({name, Value::numbers({glm::value_ptr(matrix), 16})});
        }
    }
    out.push_back({"joints", Value::object(std::move(joints))});
}

void Animation::keepStates(KeptStates& out) {
    for (const Entity entity : animated()) {
        const ModelPose& pose = characterOf(entity)->modelPose;
        std::size_t bytes = sizeof(KeptPose) + std::span(pose.weights).size_bytes() +
                            (pose.joints.size() + pose.palette.size()) * sizeof(glm::mat4);
        for (const std::vector<Vertex>& part : pose.vertices) {
            bytes += std::span(part).size_bytes();
        }
        out.push_back(
            {entity,
             {std::make_shared<KeptPose>(KeptPose{pose, meshes_.modelPoseOf(entity) != nullptr}), bytes}});
    }
}

void Animation::showStates(const KeptStates& states) {
    for (const auto& [entity, state] : states) {
        const auto& kept = *static_cast<const KeptPose*>(state.data.get());
        if (Character* character = characterOf(entity);
            character != nullptr && character->modelPose.joints.size() == kept.pose.joints.size()) {
            character->modelPose = kept.pose;
            meshes_.setModelPose(entity, kept.isSkinned ? &character->modelPose : nullptr);
        }
    }
}

void Animation::addGuides(Entity entity, std::vector<Guide>& out) {
    const Character* character = characterOf(entity);
    if (character == nullptr) {
        return;
    }

    // Where there are skins, the other nodes are only clutter.
    const Skeleton& skeleton = character->model->skeleton;
    std::vector<bool> isBone(skeleton.size(), skeleton.bindings.empty());
    for (const Skeleton::Binding& binding : skeleton.bindings) {
        isBone[binding.joint] = true;
    }

    const auto placeOf = [&](std::size_t joint) {
        return glm::vec3(placements_.worldMatrix(entity) * character->modelPose.joints[joint][3]);
    };
    for (std::size_t joint = 0; joint < skeleton.size(); ++joint) {
        if (const std::int32_t parent = skeleton.parents[joint];
            parent >= 0 && isBone[joint] && isBone[parent]) {
            out.push_back({placeOf(parent), placeOf(joint), kBoneColor});
        }
    }
}

void Animation::addToExport(Entity entity, ExportedEntity& out) {
    out.joint = attachments_.jointOf(entity);

    const Character* character = characterOf(entity);
    if (character == nullptr || character->binding == nullptr) {
        return;
    }

    const auto add = [&](const std::shared_ptr<const Clip>& clip) {
        if (clip &&
            std::ranges::none_of(out.clips, [&](const auto& known) { return known->name == clip->name; })) {
            out.clips.push_back(clip);
        }
    };
    add(character->binding->clip);
    std::ranges::for_each(character->binding->choice.all(), add);
    std::ranges::for_each(character->binding->layers, add, &AnimationBinding::BoundLayer::clip);
}

void Animation::join(Entity entity) {
    const auto* binding = world_.get<AnimationBinding>(entity);
    if (binding == nullptr || !world_.live(entity, world_.schema().idOf<Animator>())) {
        return;
    }

    // A new binding for the same model, as after a change of speed, leaves its fades and its pose alone.
    const bool isNew = !characters_.contains(entity);
    if (isNew) {
        characters_.put(entity, std::make_unique<Character>(
                                    Character{binding->choice.model, world_.getUnobserved<Animator>(entity),
                                              world_.getUnobserved<ListOf<Layer>>(entity)}));
    }

    Character& character = *characterOf(entity);
    character.binding = binding;
    if (isNew) {
        scratches_.resize(std::max(scratches_.size(), threadCount()));
        for (ScratchPose& scratch : scratches_) {
            scratch.reserveFor(character.model->skeleton);
        }
        character.pose(scratches_.front());
    }
}

void Animation::leave(Entity entity) {
    if (characters_.contains(entity)) {
        meshes_.setModelPose(entity, nullptr);
        characters_.remove(entity);
    }
}

void Animation::unbind(Entity entity) {
    if (Character* character = characterOf(entity)) {
        character->binding = nullptr;
    }
}

void Animation::takeMessages() {
    while (const std::shared_ptr<const Message> message = mailbox_->take()) {
        const std::string& topic = *message->part<std::string>(0);
        const auto acting = world_.actAs(message->doer());
        if (const Result<void> done = topic == kPlayMessage || topic == kCrossFadeMessage
                                          ? startClip(*message, topic == kCrossFadeMessage)
                                          : Result<void>();
            !done) {
            world_.report(message->refusal(done.error()));
        }
    }
}

Result<void> Animation::startClip(const Message& message, bool fades) {
    const auto* entity = message.part<Entity>(1);
    const auto* name = message.part<std::string>(2);
    const auto* seconds = message.part<double>(3);
    if (entity == nullptr || name == nullptr || (fades && seconds == nullptr)) {
        return failure("expected an entity and a clip's name{}", fades ? ", then seconds" : "");
    }
    if (!world_.valid(*entity)) {
        return {};
    }

    const auto* given = message.part<std::string>(fades ? 4 : 3);
    const std::optional<std::string> source = given != nullptr ? std::optional(*given) : std::nullopt;
    const auto clip =
        clipsOf(*entity, source).and_then([&](const ClipChoice& choice) { return choice.find(*name); });
    if (!clip) {
        return tl::unexpected(clip.error().explanation());
    }

    // So that a script may ask in every frame for the clip that suits what the character is doing.
    Character* character = characterOf(*entity);
    const std::shared_ptr<const Clip> playing =
        character != nullptr && character->binding != nullptr ? character->binding->clip : nullptr;
    if (fades && playing == *clip) {
        return {};
    }

    if (playing != nullptr && fades && *seconds > 0) {
        character->fades.erase(character->fades.begin(),
                               character->fades.end() - static_cast<std::ptrdiff_t>(std::min(
                                                            character->fades.size(), kMostFades - 1)));
        character->fades.push_back({playing, *character->animator, static_cast<float>(*seconds)});
    } else if (character != nullptr) {
        character->fades.clear();
    }

    world_.modify<Animator>(*entity, [&](Animator& animator) {
        animator.clip = *name;
        if (source) {
            animator.source = source;
        }
        animator.time = animator.speed < 0 ? (*clip)->duration : 0;
    });
    return {};
}

void Animation::gatherGoals(Entity entity, Character& character) {
    const auto* binding = static_cast<const IkBinding*>(world_.data(entity, ikBinding_));

    const glm::mat4 toModel = glm::inverse(placements_.worldMatrix(entity));
    const auto placeOf = [&](const EntityRef& reference) {
        const Entity found = world_.find(reference.id);
        return found ? std::optional<glm::vec3>(toModel * placements_.worldMatrix(found)[3]) : std::nullopt;
    };

    const auto& chains = *world_.get<ListOf<Chain>>(entity);
    for (std::size_t i = 0; i < binding->joints.size(); ++i) {
        const Chain& chain = chains.at(i);
        if (const std::optional<glm::vec3> target = placeOf(chain.target);
            target && binding->joints[i] >= 0 && chains.items[i]->enabled && chain.weight > 0) {
            character.goals.push_back(
                {chain.type, binding->joints[i], *target, placeOf(chain.pole), chain.axis, chain.weight});
        }
    }
}

void Animation::poseAll(std::optional<float> seconds) {
    // Reading world matrices may update them, so the workers get their goals ready made. Nothing else here
    // touches a character, which would drag it out of its worker's cache.
    for (std::size_t i = 0; i < characters_.size(); ++i) {
        if (world_.data(characters_.owners()[i], ikBinding_) != nullptr) {
            gatherGoals(characters_.owners()[i], *characters_.records()[i]);
        }
    }

    hasFinished_.assign(characters_.size(), 0);
    forEachIndex(characters_.size(), [&](std::size_t index) {
        Character& character = *characters_.records()[index];
        if (seconds && character.advance(*seconds)) {
            hasFinished_[index] = 1;
        }
        poseOne(character);
    });
    moveAttachments();

    for (int pass = 0; pass < kLongestReach && !attachments_.empty() && followMovedTargets(); ++pass) {
        moveAttachments();
    }
}

void Animation::poseOne(Character& character) {
    if (character.posedByScript != world_.frame()) {
        character.pose(scratches_[threadIndex()]);
    }
    character.solvedGoals.assign(character.goals.begin(), character.goals.end());
    character.goals.clear();
}

bool Animation::followMovedTargets() {
    bool hasMoved = false;
    for (std::size_t i = 0; i < characters_.size(); ++i) {
        if (world_.data(characters_.owners()[i], ikBinding_) == nullptr) {
            continue;
        }

        Character& character = *characters_.records()[i];
        gatherGoals(characters_.owners()[i], character);
        if (character.goals != character.solvedGoals) {
            poseOne(character);
            hasMoved = true;
        }
        character.goals.clear();
    }
    return hasMoved;
}

void Animation::moveAttachments() {
    attachments_.follow([this](Entity entity) {
        const Character* character = characterOf(entity);
        return character != nullptr ? &character->modelPose : nullptr;
    });
}

} // namespace diorama
