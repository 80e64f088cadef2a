#pragma once

#include "editor/model/asset_sync.h"
#include "editor/model/throttle.h"
#include "editor/model/undoable_source.h"
#include "engine/scene/random_ids.h"
#include "serialization/game.h"

namespace diorama {

/// A scene that runs in a World of its own. Edits change that World, and never the scene.
class PlaySession final : public UndoableSource, private TreeObserver {
    Q_OBJECT

public:
    /// Null, with the reasons, if the scene or its project has errors.
    static std::unique_ptr<PlaySession> start(const Schema& schema, const Project& project,
                                              const Scene& scene, const World& edited, WorldServices services,
                                              Diagnostics& diagnostics);

    void step(double seconds);

    /// Changes the game in a way that is not the user's, and so is neither undone nor offered for keeping.
    Result<Edits> setUp(const Edits& edits) { return apply(edits, std::nullopt); }

    bool isPlaying() const override { return true; }
    const World& world() const override { return game_.world(); }
    SceneEntity authored(std::string_view id) const override;
    Diagnostics problems(std::size_t located) const override;
    Diagnostics problemsOf(std::string_view id) const override;
    std::string newId() override { return ids_.next(); }
    Result<std::string> adoptFile(const fs::path& file, const AssetKind& kind, Gesture gesture) override;

private:
    PlaySession(const Schema& schema, const Project& project, const Scene& scene,
                std::shared_ptr<AssetStore> assets, WorldServices services)
        : scene_(scene), game_(schema, project, std::move(services), std::move(assets)) {}

    Result<Edits> change(const Edits& edits) override;
    Result<Edit> changeOne(const Edit& edit);
    Result<Edit> inverseOfTreeEdit(const Edit& edit) const;

    void onCreated(Entity entity) override;
    void onReparented(Entity entity) override;
    void onDestroyed(Entity entity) override;

    void followSources(const Names& paths);
    void noteInstance(const SceneEntity& entity);
    /// Tells the panels what has happened to the tree, whoever did it.
    void announce();
    void refresh();

    /// The one that it was started from, which outlives it.
    const Scene& scene_;
    Game game_;
    AssetSync assetSync_{game_.world()};
    RandomIds ids_;

    Edits unannounced_;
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
