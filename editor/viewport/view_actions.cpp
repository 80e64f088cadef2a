#include "editor/viewport/view_actions.h"

#include "editor/commands/keep_placement.h"
#include "editor/viewport/surfaces.h"
#include "editor/viewport/viewport.h"
#include "editor/widgets/theme.h"
#include "engine/render/cameras.h"
#include <QActionGroup>

namespace diorama {

ViewActions::ViewActions(Viewport& viewport, CurrentSource& source) : viewport_(viewport), source_(source) {
    frame_ = makeAction("frame", tr("&Frame Selection"), Qt::Key_F);
    gameView_ = makeAction("game-view", tr("Look Through the &Camera"), Qt::CTRL | Qt::Key_0, false);
    split_ = makeAction("split-view", tr("S&plit View"), Qt::Key_4, false);
    connect(split_, &QAction::toggled, this, &ViewActions::splitToggled);
    grid_ = makeAction("grid", tr("&Grid"), {}, true);
    guides_ = makeAction("guides", tr("All Colliders and S&keletons"), {}, false);
    statistics_ = makeAction("statistics", tr("&Statistics"), {}, true);

    addLookActions();

    placementActions_ = {makeAction("drop", tr("Drop to the &Floor"), Qt::Key_PageDown),
                         makeAction("align", tr("A&lign with the View"), Qt::CTRL | Qt::ALT | Qt::Key_M)};
    connect(placementActions_[0], &QAction::triggered, this, [this] { dropToFloor(*source_); });
    connect(placementActions_[1], &QAction::triggered, this, &ViewActions::alignWithView);
    connect(gameView_, &QAction::toggled, &viewport, qOverload<>(&QWidget::update));
    connect(gameView_, &QAction::toggled, this, &ViewActions::gameViewToggled);
    connect(frame_, &QAction::triggered, &viewport, &Viewport::frameSelection);
}

QAction* ViewActions::makeAction(const char* name, const QString& text, const QKeySequence& keys,
                                 std::optional<bool> checked) {
    auto* action = new QAction(theme::icon(name), text, &viewport_);
    action->setObjectName(name);
    action->setShortcut(keys);
    action->setCheckable(checked.has_value());
    action->setChecked(checked.value_or(false));
    connect(action, &QAction::triggered, &viewport_, qOverload<>(&QWidget::update));
    return action;
}

void ViewActions::addLookActions() {
    const auto addLook = [&](const char* name, const QString& text, const QKeySequence& keys,
                             const auto& change) {
        lookActions_ << makeAction(name, text, keys);
        connect(lookActions_.back(), &QAction::triggered, this, [this, change] {
            viewport_.leaveGameView();
            OrbitCamera camera = viewport_.camera();
            change(camera);
            viewport_.setCamera(camera);
        });
    };

    addLook("look-front", tr("Fr&ont"), Qt::Key_1, [](OrbitCamera& camera) { camera.lookAlong(2, true); });
    addLook("look-right", tr("R&ight"), Qt::Key_3, [](OrbitCamera& camera) { camera.lookAlong(0, true); });
    addLook("look-top", tr("&Top"), Qt::Key_7, [](OrbitCamera& camera) { camera.lookAlong(1, true); });
    addLook("look-orthographic", tr("Perspective or Ort&hographic"), Qt::Key_5,
            [](OrbitCamera& camera) { camera.orthographic = !camera.orthographic; });

    lookActions_ << new QAction(this);
    lookActions_.back()->setSeparator(true);

    auto* shadings = new QActionGroup(this);
    const auto addShading = [&](const char* name, const QString& text, const QKeySequence& keys,
                                Shading shading) {
        lookActions_ << shadings->addAction(makeAction(name, text, keys, shading == shading_));
        connect(lookActions_.back(), &QAction::triggered, this, [this, shading] { shading_ = shading; });
    };

    addShading("shade-lit", tr("&Lit"), Qt::ALT | Qt::Key_1, Shading::Lit);
    addShading("shade-unlit", tr("&Unlit"), Qt::ALT | Qt::Key_2, Shading::Unlit);
    addShading("shade-wireframe", tr("&Wireframe"), Qt::ALT | Qt::Key_3, Shading::Wireframe);
}

void ViewActions::alignWithView() {
    const World& world = source_->world();
    Entity entity = world.find(source_->current());

    // With nothing selected, the camera that the player sees through is meant.
    if (const auto* cameras = world.system<Cameras>();
        !entity && cameras != nullptr && !cameras->liveCameras().empty()) {
        entity = std::ranges::max(cameras->liveCameras(), {},
                                  [&](Entity each) { return world.get<Camera>(each)->priority; });
    }

    const auto* old = world.get<Transform>(entity);
    const glm::mat4 parent = frameOf(world, entity);
    if (old == nullptr || glm::determinant(parent) == 0 || hasWrongTransform(*source_, entity) ||
        source_->marks().locked.covers(world, entity)) {
        Q_EMIT source_.notice(tr("Select a camera, or another entity that can be moved."));
        return;
    }

    const Transform wanted =
        Transform::fromMatrix(glm::inverse(parent) * viewport_.camera().view({1, 1}).pose);
    Edits edits;
    setTransform(source_->authored(world.id(entity)), *old, {wanted.position, wanted.rotation, old->scale},
                 edits);
    source_->submit(
        {tr("Align %1 with the View").arg(QString::fromStdString(world.label(entity))), std::move(edits)});
}

} // namespace diorama
