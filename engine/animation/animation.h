#pragma once

#include "engine/animation/attachments.h"
#include "engine/render/meshes.h"

namespace diorama {

/// Samples, blends, solves and works out matrices for every live animator, on one scratch pose for each
/// thread.
class Animation final : public System {
public:
    explicit Animation(World& world);

    void step();
    void refresh() override;

    /// Null unless its animator is live and its model has loaded.
    Character* characterOf(Entity entity);

    /// Calls `work` with each entity and its Character, on many threads if there are enough of them.
    void forEachCharacter(const std::function<void(Entity, Character&)>& work);

    /// What an animated entity can play with that source, or without one with its animator's.
    InitResult<ClipChoice> clipsOf(Entity entity, const std::optional<std::string>& source = {});
    ClipLibrary& clipLibrary() { return clipLibrary_; }

    std::span<const Entity> animated() const { return characters_.owners(); }

    /// The one that scripts pose on. It is the World's, so they can neither keep nor leak it.
    struct ScriptPose {
        ScratchPose scratch;
        Entity entity;
        std::shared_ptr<const Model> model;
        std::uint64_t frame = 0;
        bool hasSample = false;
    };
    ScriptPose& scriptPose() { return scriptPose_; }

    /// Takes what a script has posed in place of what the animator would do in this frame.
    void commitScriptPose();

    std::size_t scratchBytes() const;

    void advise(Diagnostics& out) const override { attachments_.advise(out); }
    void report(Entity entity, std::vector<Member>& out) override;
    void keepStates(KeptStates& out) override;
    void showStates(const KeptStates& states) override;
    void addGuides(Entity entity, std::vector<Guide>& out) override;
    void addToExport(Entity entity, ExportedEntity& out) override;

private:
    void join(Entity entity);
    void leave(Entity entity);
    void unbind(Entity entity);

    void takeMessages();
    Result<void> startClip(const Message& message, bool fades);
    void gatherGoals(Entity entity, Character& character);
    void poseOne(Character& character);

    /// Poses again those whose IK targets have moved with a joint. Returns whether there were any.
    bool followMovedTargets();

    /// With seconds, their clocks run on first.
    void poseAll(std::optional<float> seconds);
    void moveAttachments();

    World& world_;
    Placements& placements_;
    Meshes& meshes_;
    ComponentId ikBinding_;
    std::shared_ptr<Mailbox> mailbox_;

    /// Meshes points into each, so they must not move.
    LiveArray<std::unique_ptr<Character>> characters_;
    std::vector<ScratchPose> scratches_;
    ScriptPose scriptPose_;
    ClipLibrary clipLibrary_;

    /// In the order of `characters_`: whose clip has come to its end in this frame.
    std::vector<std::uint8_t> hasFinished_;

    Attachments attachments_;

    Relay animatorRelay_;
    Relay modelRelay_;
    Relay bindingRelay_;
};

inline constexpr const char* kPlayMessage = "animation.play";
inline constexpr const char* kCrossFadeMessage = "animation.cross_fade";
inline constexpr const char* kFinishedMessage = "animation.finished";

} // namespace diorama
