#include "editor/shell/entity_menus.h"

#include "assets/asset_cache.h"
#include "editor/commands/asset_drop.h"
#include "editor/commands/clipboard.h"
#include "editor/commands/operations.h"
#include "editor/commands/prefab_operations.h"
#include "editor/commands/unpacking.h"
#include "editor/widgets/actions.h"
#include "editor/widgets/asset_dialog.h"
#include "editor/widgets/theme.h"

#include "editor/commands/value_operations.h"
#include <QFileDialog>
#include <QMenu>

namespace diorama {

EntityMenus::EntityMenus(CurrentSource& source, QWidget& window, const std::vector<Preset>& presets,
                         std::function<glm::vec3()> spawnPoint)
    : source_(source), window_(window), presets_(presets), spawnPoint_(std::move(spawnPoint)),
      create_(makeCreateMenu(tr("&Create"), false)), entity_(new QMenu(tr("E&ntity"), &window)) {
    const auto onSelection = [this](auto operation) {
        return [this, operation] { (Operations(*source_).*operation)(Ids(source_->selection())); };
    };

    const QList<QAction*> needSelection{
        makeCreateMenu(tr("Create C&hild"), true)->menuAction(),
        makeAction(window, "rename", tr("&Rename"), {Qt::Key_F2}, [this] { Q_EMIT renameRequested(); }),
        makeAction(window, "duplicate", tr("D&uplicate"), {Qt::CTRL | Qt::Key_D},
                   onSelection(&Operations::duplicate)),
        makeAction(window, "cut", tr("Cu&t"), {Qt::CTRL | Qt::Key_X}, onSelection(&Operations::cut)),
        makeAction(window, "copy", tr("C&opy"), {Qt::CTRL | Qt::Key_C},
                   [this] { copyEntities(*source_, source_->selection()); }),
        makeAction(window, "group", tr("&Group"), {Qt::CTRL | Qt::Key_G}, onSelection(&Operations::group)),
        makeAction(window, "make-prefab", tr("Make Pre&fab…"), {Qt::CTRL | Qt::SHIFT | Qt::Key_G},
                   [this] { Q_EMIT prefabRequested(); }),
        makeAction(window, "unpack", tr("Unpac&k Prefab or Model"), {}, [this] { unpack(); }),
        makeAction(window, "hide", tr("Hide or &Show in the Viewport"), {Qt::Key_H},
                   [this] { Operations(*source_).toggleMark(&Marks::hidden, source_->selection()); }),
        makeAction(window, "lock", tr("&Lock or Unlock"), {Qt::Key_L},
                   [this] { Operations(*source_).toggleMark(&Marks::locked, source_->selection()); }),
        makeAction(window, "toggle-active", tr("Toggle &Active"), {Qt::ALT | Qt::SHIFT | Qt::Key_A},
                   [this] { ValueOperations(*source_).toggleActive(source_->selection()); }),
        makeAction(window, "delete", tr("&Delete"), {Qt::Key_Delete}, onSelection(&Operations::remove))};

    entity_->addMenu(create_);
    entity_->addActions(needSelection);
    entity_->insertAction(needSelection[5], makeAction(window, "paste", tr("&Paste"), {Qt::CTRL | Qt::Key_V},
                                                       [this] { pasteEntities(*source_); }));
    for (const int first : {1, 3, 5, 11}) {
        entity_->insertSeparator(needSelection[first]);
    }

    const auto updateEnabled = [this, needSelection] {
        for (QAction* action : needSelection) {
            action->setEnabled(!source_->selection().empty());
        }
    };
    connect(&source, &CurrentSource::selectionChanged, this, updateEnabled);
    updateEnabled();
}

QMenu* EntityMenus::makeCreateMenu(const QString& title, bool asChild) {
    auto* menu = new QMenu(title, &window_);
    menu->setIcon(theme::icon("add"));

    QString group;
    for (const Preset& preset : presets_) {
        if (std::exchange(group, preset.group) != preset.group) {
            menu->addSeparator();
        }
        const QString name = toQt(preset.entity.name);
        QAction* action = makeAction(window_, (asChild ? "createChild." : "create.") + name,
                                     QCoreApplication::translate("Preset", name.toUtf8()) +
                                         (preset.asset.empty() ? "" : "…"),
                                     {}, [this, preset, asChild] { create(preset, asChild); });
        action->setIcon(theme::icon(preset.icon));
        menu->addAction(action);
    }
    QAction* prefab = makeAction(window_, asChild ? "createChild.Prefab" : "create.Prefab",
                                 tr("Prefab Instance…"), {}, [this, asChild] { placePrefab(asChild); });
    prefab->setIcon(theme::icon("scene"));
    menu->addAction(prefab);
    return menu;
}

void EntityMenus::create(const Preset& preset, bool asChild) {
    const Gesture gesture = source_->beginGesture();
    SceneEntity entity = preset.placedAt(asChild ? glm::vec3(0) : spawnPoint_());

    if (const Field* field = source_->world().schema().fieldAt(preset.asset)) {
        const fs::path file = askForAsset(&window_, *field->asset, source_->world().assets().root());
        const Result<std::string> path =
            file.empty() ? failure("cancelled") : source_->adoptFile(file, *field->asset, gesture);
        if (!path) {
            return;
        }
        entity.name = file.stem().string();
        entity.set(preset.asset, *path);
    }
    Operations(*source_).create(std::move(entity), asChild ? source_->current() : std::string(), gesture);
}

void EntityMenus::placePrefab(bool asChild) {
    const QString file =
        QFileDialog::getOpenFileName(&window_, tr("Choose a Prefab"),
                                     pathToQt(source_->world().assets().root()), tr("Scenes (*.scene.json)"));
    const DropPlace place = asChild ? DropPlace{source_->current()} : DropPlace{.point = spawnPoint_()};

    if (isSceneFile(file.toStdString()) && canDrop(*source_, {file.toStdString()}, place)) {
        dropFiles(*source_, {file.toStdString()}, place);
    } else if (!file.isEmpty()) {
        Q_EMIT source_.notice(tr("Only a scene of this project can be placed as a prefab."));
    }
}

void EntityMenus::unpack() {
    Ids instances = source_->selection();
    std::erase_if(instances, [&](const std::string& id) {
        return source_->isPlaying() || isMemberId(id) || prefabOf(source_->authored(id)).empty();
    });
    for (const std::string& id : instances) {
        unpackInstance(*source_, id);
    }

    if (instances.empty()) {
        unpackModels(*source_, Ids(source_->selection()));
    }
}

} // namespace diorama
