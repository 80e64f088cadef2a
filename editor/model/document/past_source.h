#pragma once

#include "editor/model/document/tree_edits.h"
#include "editor/model/undoable_source.h"
#include "engine/history/inquiry.h"
#include "engine/history/past.h"
#include "engine/scene/random_ids.h"
#include "serialization/game.h"

namespace diorama {

/// An earlier frame of a game that stands still. It refuses every change.
class PastSource final : public UndoableSource {
    Q_OBJECT

public:
    PastSource(const Schema& schema, const Project& project, History& history);

    void showFrame(FrameNumber frame);
    FrameNumber frame() const { return frame_; }

    bool isPlaying() const override { return true; }
    bool isPast() const override { return true; }
    std::optional<Inquiry> inquiry() const override { return Inquiry(kept_, frame_); }
    const World& world() const override { return game_.world(); }
    SceneEntity authored(std::string_view id) const override;
    Diagnostics problems(std::size_t /*located*/) const override { return {}; }
    Diagnostics problemsOf(std::string_view /*id*/) const override { return {}; }
    std::string newId() override { return ids_.next(); }
    Result<std::string> adoptFile(const fs::path& file, const AssetKind& kind, Gesture gesture) override;

private:
    Result<Edits> change(const Edits& edits) override;

    const History& kept_;
    Game game_;
    Past past_;
    TreeEdits treeEdits_{game_.world()};
    FrameNumber frame_ = 0;
    RandomIds ids_;
};

} // namespace diorama
