#pragma once

#include "editor/model/asset_sync.h"
#include "editor/model/document/taped_game.h"
#include "editor/model/document/tree_edits.h"
#include "editor/model/throttle.h"
#include "editor/model/undoable_source.h"
#include "engine/history/inquiry.h"
#include "engine/scene/random_ids.h"

namespace diorama {

/// A scene that runs in a World of its own. Edits change that World, and never the scene.
class PlaySession final : public UndoableSource, private TreeObserver {
    Q_OBJECT

public:
    /// Null, with the reasons, if the scene or its project has errors.
    static std::unique_ptr<PlaySession> start(const Schema& schema, const Project& project,
                                              const Scene& scene, const World& edited, WorldServices services,
                                              Diagnostics& diagnostics, PlayPlan plan = {});

    ~PlaySession() override;

    void step(double seconds);

    /// Runs the next frame of its plan, unseen. False if there is none.
    bool followPlan();

    /// For one that has replayed `old` up to a frame: takes on its changes, and makes again those that came
    /// later. Gives the labels of those that it cannot make.
    QStringList takeOver(const PlaySession& old, FrameNumber frame);

    /// Also those of the sessions that it has taken over.
    std::vector<MadeChange> allChangesMade() const;

    TapedGame& tape() { return tape_; }

    /// Changes the game in a way that is not the user's, and so is neither undone nor offered for keeping.
    Result<Edits> setUp(const Edits& edits) { return apply(setUp_ = edits, std::nullopt); }

    bool isPlaying() const override { return true; }
    std::optional<Inquiry> inquiry() const override {
        return Inquiry(tape_.history(), tape_.history().lastFrame() + 1);
    }
    const World& world() const override { return tape_.world(); }
    SceneEntity authored(std::string_view id) const override;
    Diagnostics problems(std::size_t located) const override;
    Diagnostics problemsOf(std::string_view id) const override;
    std::string newId() override { return ids_.next(); }
    Result<std::string> adoptFile(const fs::path& file, const AssetKind& kind, Gesture gesture) override;

private:
    PlaySession(const Schema& schema, const Project& project, const Scene& scene, const World& edited,
                WorldServices services, PlayPlan plan)
        : scene_(scene), tape_(schema, project, edited, std::move(services), std::move(plan)) {}

    struct DatedChange {
        MadeChange change;
        std::uint64_t frame = 0;
    };

    std::vector<DatedChange> datedChanges() const;

    Result<Edits> change(const Edits& edits) override;
    Result<Edit> changeOne(const Edit& edit);
    Result<Edit> inverseOfTreeEdit(const Edit& edit) const;

    void onDestroyed(Entity entity) override;

    void followSources(const Names& paths);
    void noteInstance(const SceneEntity& entity);
    /// Tells the panels what has happened to the tree, whoever did it.
    void announce();
    void refresh();

    /// The one that it was started from, which outlives it.
    const Scene& scene_;
    TapedGame tape_;
    Game& game_ = tape_.game();
    AssetSync assetSync_{game_.world()};
    RandomIds ids_;

    TreeEdits treeEdits_{game_.world()};
    Edits setUp_;
    std::vector<DatedChange> inherited_;

    /// For each step of the history that is not undone, the frame after which it was made.
    std::vector<std::uint64_t> framesOfSteps_;
    /// By entity, its components as they were when its policies last changed. A policy that returns gets them
    /// back.
    IdMap<Value> shelved_;

    /// By entity, its components as the last edit has left them.
    IdMap<Value> edited_;

    /// By instance, its prefab and overrides, so that a copy which is kept is an instance too.
    IdMap<Value> instances_;
    /// Values change in every frame, but the panels show them only so often.
    Throttle refreshing_{100, [this] { refresh(); }};
};

} // namespace diorama
