#include "editor/model/document/past_source.h"

#include "assets/asset_cache.h"
#include "engine/world/snapshot.h"

namespace diorama {

namespace {

auto refusalOfPast() {
    return failure("An earlier frame cannot be changed. Go back to now, or resume from here.");
}

} // namespace

PastSource::PastSource(const Schema& schema, const Project& project, History& history)
    : kept_(history), game_(schema, project, {.plays = false}, history.world().assets().store()),
      past_(history, game_.world()) {
    treeEdits_.start();
}

void PastSource::showFrame(FrameNumber frame) {
    frame_ = frame;
    past_.show(frame);
    if (const Edits edits = treeEdits_.take(); !edits.empty()) {
        Q_EMIT edited(edits);
        select(selection());
    }
    Q_EMIT refreshed();
}

SceneEntity PastSource::authored(std::string_view id) const {
    const Entity entity = world().find(id);
    return entity ? authoredFormOf(world(), entity) : SceneEntity();
}

Result<std::string> PastSource::adoptFile(const fs::path& /*file*/, const AssetKind& /*kind*/,
                                          Gesture /*gesture*/) {
    return refusalOfPast();
}

Result<Edits> PastSource::change(const Edits& /*edits*/) {
    return refusalOfPast();
}

} // namespace diorama
