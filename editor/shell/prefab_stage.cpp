#include "editor/shell/prefab_stage.h"

#include "editor/viewport/viewport.h"
#include "engine/spatial/placements.h"

namespace diorama {
namespace {

/// The same view, in the space that `matrix` leads to.
OrbitCamera cameraThrough(const glm::mat4& matrix, OrbitCamera camera) {
    if (std::isnormal(glm::determinant(matrix))) {
        View view = camera.view({1, 1});
        camera.distance *= glm::length(matrix * view.pose[2]);
        view.pose = poseOf(matrix * view.pose);
        camera.lookFrom(view);
    }
    return camera;
}

} // namespace

PrefabStage::PrefabStage(DocumentHost& host, Viewport& viewport)
    : NoticeBar("inPlace", "card"), host_(host), viewport_(viewport) {
    addButton("leavePrefab", tr("Save and Return"), [this] { leave(); });
    addCloseButton(tr("Show the prefab by itself"), [this] { host_.document().setBackdrop({}); });

    connect(&host.source(), &CurrentSource::editingInPlaceRequested, this, &PrefabStage::enter);
    connect(&host.source(), &CurrentSource::changed, this, &PrefabStage::showState);
}

void PrefabStage::enter(const std::string& id) {

    Document& level = host_.document();
    const std::string path(prefabOf(level.authored(id)));
    if (path.empty() || host_.source()->isPlaying()) {
        Q_EMIT host_.source().notice(path.empty() ? tr("Select an instance of a prefab.")
                                                  : tr("Stop the game first."));
        return;
    }

    const OrbitCamera camera =
        cameraThrough(glm::inverse(worldMatrixOf(level.world(), level.world().find(id))), viewport_.camera());
    const std::string member(instanceIdOf(level.current()) == id ? memberKeyOf(level.current()) : "");
    if (host_.openFile(level.project().root / normalPath(path)) && &host_.document() != &level) {
        host_.document().setBackdrop({&level, id});
        host_.document().select({member});
        viewport_.setCamera(camera);
    }
}

void PrefabStage::leave() {
    Document& prefab = host_.document();
    const Backdrop backdrop = prefab.backdrop();
    if (prefab.isModified() && !host_.saver().save()) {
        return;
    }

    auto* level = qobject_cast<Document*>(backdrop.level.data());
    const OrbitCamera camera = viewport_.camera();
    if (level != nullptr && host_.switchTo(*level)) {
        prefab.setBackdrop({});
        level->reload({});
        viewport_.setCamera(
            cameraThrough(worldMatrixOf(level->world(), level->world().find(backdrop.instance)), camera));
    }
}

void PrefabStage::showState() {
    const auto* level = qobject_cast<Document*>(host_.source()->backdrop().level.data());
    showText(level != nullptr
                 ? tr("Editing %1 within %2. All its instances follow when you save.")
                       .arg(toQt(assetStemOf(host_.document().file())), level->title().remove(kSceneSuffix))
                 : QString());
}

} // namespace diorama
