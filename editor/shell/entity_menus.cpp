#include "editor/shell/entity_menus.h"

#include "assets/asset_cache.h"
#include "editor/commands/asset_drop.h"
#include "editor/commands/clipboard.h"
#include "editor/commands/operations.h"
#include "editor/commands/prefab_operations.h"
#include "editor/commands/unpacking.h"
#include "editor/commands/value_operations.h"
#include "editor/extension/form.h"
#include "editor/widgets/actions.h"
#include "editor/widgets/asset_dialog.h"
#include "editor/widgets/theme.h"

#include <QFileDialog>
#include <QMenu>
#include <ranges>

namespace diorama {

EntityMenus::EntityMenus(CurrentSource& source, QWidget& window, const EditorFeature& features,
                         std::function<glm::vec3()> spawnPoint)
    : source_(source), window_(window), features_(features), spawnPoint_(std::move(spawnPoint)),
      create_(makeCreateMenu(tr("&Create"), false)), entity_(new QMenu(tr("E&ntity"), &window)) {
    const auto onSelection = [this](auto operation) {
        return [this, operation] { (Operations(*source_).*operation)(Ids(source_->selection())); };
    };

    const auto separator = [&] {
        auto* line = new QAction(&window);
        line->setSeparator(true);
        return line;
    };

    QAction* paste = makeAction(window, "paste", tr("&Paste"), {Qt::CTRL | Qt::Key_V},
                                [this] { pasteEntities(*source_); });
    QAction* isolate = makeAction(window, "isolate", tr("&Isolate, or Show All Again"), {Qt::Key_I},
                                  [this] { toggleIsolation(); });

    auto* prefab = new QMenu(tr("Pre&fab"), &window);
    prefab->setIcon(theme::icon("scene"));
    prefab->addActions(
        {makeAction(window, "make-prefab", tr("Make Pre&fab…"), {Qt::CTRL | Qt::SHIFT | Qt::Key_G},
                    [this] { Q_EMIT prefabRequested(); }),
         makeAction(window, "make-variant", tr("Make &Variant…"), {}, [this] { Q_EMIT variantRequested(); }),
         makeAction(window, "edit-prefab", tr("&Edit in Place"), {Qt::Key_P}, [this] {
             Q_EMIT source_->editingInPlaceRequested(std::string(instanceIdOf(source_->current())));
         })});

    entity_->addMenu(create_);
    entity_->addActions(
        {makeCreateMenu(tr("Create C&hild"), true)->menuAction(), separator(),
         makeAction(window, "rename", tr("&Rename"), {Qt::Key_F2}, [this] { Q_EMIT renameRequested(); }),
         makeAction(window, "duplicate", tr("D&uplicate"), {Qt::CTRL | Qt::Key_D},
                    onSelection(&Operations::duplicateAgain)),
         separator(),
         makeAction(window, "cut", tr("Cu&t"), {Qt::CTRL | Qt::Key_X}, onSelection(&Operations::cut)),
         makeAction(window, "copy", tr("C&opy"), {Qt::CTRL | Qt::Key_C},
                    [this] { copyEntities(*source_, source_->selection()); }),
         paste, separator(),
         makeAction(window, "group", tr("&Group"), {Qt::CTRL | Qt::Key_G}, onSelection(&Operations::group)),
         makeAction(window, "ungroup", tr("U&ngroup"), {Qt::CTRL | Qt::Key_U},
                    onSelection(&Operations::ungroup)),
         prefab->menuAction(),
         makeAction(window, "unpack", tr("Unpac&k Prefab or Model"), {}, [this] { unpack(); }), separator()});
    entity_->addActions(makeFeatureCommands());
    entity_->addActions(
        {separator(),
         makeAction(window, "hide", tr("Hide or &Show in the Viewport"), {Qt::Key_H},
                    [this] { Operations(*source_).toggleMark(&Marks::hidden, source_->selection()); }),
         isolate,
         makeAction(window, "lock", tr("&Lock or Unlock"), {Qt::Key_L},
                    [this] { Operations(*source_).toggleMark(&Marks::locked, source_->selection()); }),
         makeAction(window, "toggle-active", tr("Toggle &Active"), {Qt::ALT | Qt::SHIFT | Qt::Key_A},
                    [this] { ValueOperations(*source_).toggleActive(source_->selection()); }),
         separator(),
         makeAction(window, "delete", tr("&Delete"), {Qt::Key_Delete}, onSelection(&Operations::remove))});

    QList<QAction*> needSelection = entity_->actions();
    needSelection.removeIf([&](const QAction* action) {
        return action == paste || action == isolate || action == create_->menuAction();
    });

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
    std::map<QString, QMenu*> menus{{QString(), menu}};
    for (const Preset& preset : features_.presets) {
        if (preset.menu.isEmpty() && std::exchange(group, preset.group) != preset.group) {
            menu->addSeparator();
        }
        const QString name = preset.title.isEmpty() ? toQt(preset.entity.name) : preset.title;
        QAction* action = makeAction(window_, (asChild ? "createChild." : "create.") + name,
                                     QCoreApplication::translate("Preset", name.toUtf8()) +
                                         (preset.asset.empty() ? "" : "…"),
                                     {}, [this, preset, asChild] { create(preset, asChild); });
        action->setIcon(theme::icon(preset.icon));
        if (!menus.contains(preset.menu)) {
            menus[preset.menu] = new QMenu(preset.menu, menu);
            menus[preset.menu]->setIcon(action->icon());
        }
        menus[preset.menu]->addAction(action);
    }

    menu->addSeparator();
    for (QMenu* submenu : std::views::values(menus)) {
        if (submenu != menu) {
            menu->addMenu(submenu);
        }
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
        entity.name = assetStemOf(file);
        entity.set(preset.asset, *path);
    }
    Operations(*source_).create(std::move(entity), asChild ? source_->current() : std::string(), gesture,
                                preset.children);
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

void EntityMenus::toggleIsolation() {
    Marks marks = source_->marks();
    if (!marks.hidden.isIsolating() && source_->selection().empty()) {
        Q_EMIT source_.notice(tr("Select what you want to see by itself."));
    }

    marks.hidden.isolate(source_->world(), marks.hidden.isIsolating()
                                               ? std::vector<Entity>()
                                               : topmostOf(source_->world(), source_->selectedEntities()));
    source_->setMarks(std::move(marks));
}

QList<QAction*> EntityMenus::makeFeatureCommands() {
    QList<QAction*> entries;
    std::map<QString, QMenu*> menus;
    for (const CommandType& command : features_.commands) {
        QAction* action =
            makeAction(window_, command.name, command.title,
                       command.shortcut.isEmpty() ? QList<QKeySequence>() : QList{command.shortcut},
                       [this, &command] { run(command); });
        if (command.menu.isEmpty()) {
            entries << action;
            continue;
        }

        if (!menus.contains(command.menu)) {
            menus[command.menu] = new QMenu(command.menu, &window_);
            entries << menus[command.menu]->menuAction();
        }
        menus[command.menu]->addAction(action);
    }
    return entries;
}

void EntityMenus::run(const CommandType& command) {
    const auto plan = [&](const Value& parameters) {
        source_->preview({});
        Result<Change> change = command.plan(*source_, parameters);
        if (!change) {
            Q_EMIT source_.notice(toQt(change.error()));
        }
        return change;
    };

    // What is wrong with the selection shows before a form does.
    Value& written = lastValues_[command.name];
    if (source_->selection().empty() ||
        (!command.parameters.empty() && !plan(withDefaults(command.parameters, {})))) {
        return;
    }

    const QString title = QString(command.title).remove('&').remove("…");
    const auto preview = [&](const Value& parameters) {
        source_->preview(plan(parameters).value_or(Change()).edits);
    };
    if (!command.parameters.empty() &&
        !askWithForm(window_, {title, command.help, title, command.parameters, preview}, source_, features_,
                     written)) {
        source_->preview({});
        return;
    }

    Result<Change> change = plan(withDefaults(command.parameters, written));
    if (change && change->edits.empty() && change->selection) {
        source_->select(std::move(*change->selection));
    } else if (change) {
        source_->submit(std::move(*change));
    }
}

} // namespace diorama
