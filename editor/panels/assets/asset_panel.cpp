#include "editor/panels/assets/asset_panel.h"

#include "editor/commands/asset_drop.h"
#include "editor/extension/entity_drops.h"
#include "editor/panels/assets/tile_view.h"
#include "editor/project/import/importing.h"
#include "editor/widgets/theme.h"

#include <QApplication>
#include <QBoxLayout>
#include <QComboBox>
#include <QDesktopServices>
#include <QFileDialog>
#include <QKeyEvent>
#include <QLineEdit>
#include <QMenu>
#include <QSettings>
#include <QSplitter>
#include <QToolButton>

namespace diorama {

AssetPanel::AssetPanel(CurrentSource& source, Thumbnails& thumbnails)
    : source_(source), model_(source, thumbnails), view_(makeTileView()), search_(new QLineEdit),
      breadcrumbs_(new Breadcrumbs), kinds_(new QComboBox), tree_(new FolderTree) {
    setWindowTitle(tr("Assets"));
    setFocusProxy(view_);
    view_->setObjectName("assets");
    view_->setAccessibleName(tr("Assets"));
    view_->setModel(&model_);
    view_->installEventFilter(this);
    model_.holdStillWhile([this] { return view_->isPersistentEditorOpen(view_->currentIndex()); });

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addLayout(makeBar());

    auto* sides = new QSplitter;
    sides->addWidget(tree_);
    sides->addWidget(view_);
    sides->setStretchFactor(1, 1);
    sides->setSizes({140, 600});
    column->addWidget(sides, 1);

    connect(search_, &QLineEdit::textChanged, &model_, &AssetModel::setSearch);
    connect(search_, &QLineEdit::returnPressed, this, [this] {
        view_->setFocus();
        view_->setCurrentIndex(model_.index(0));
        choose(view_->currentIndex());
    });
    connect(breadcrumbs_, &Breadcrumbs::folderChosen, &model_, &AssetModel::setFolder);
    connect(&model_, &AssetModel::folderChanged, this, &AssetPanel::showFolder);
    connect(&model_, &AssetModel::folderChanged, search_, &QLineEdit::clear);
    connect(&model_, &AssetModel::renameRequested, this,
            [this](const std::string& from, const std::string& to) {
                // Later, since the view is still closing its editor.
                QTimer::singleShot(0, this, [=, this] {
                    Q_EMIT moveRequested(from, to, Gesture::None);
                    reveal(to);
                });
            });
    connect(tree_, &FolderTree::folderChosen, &model_, &AssetModel::setFolder);
    connect(&source, &CurrentSource::reset, this, &AssetPanel::listKinds);

    // Not on a press, which may begin a drag onto a field of the inspector.
    connect(view_, &QListView::clicked, this, &AssetPanel::choose);
    connect(view_->selectionModel(), &QItemSelectionModel::selectionChanged, this, [this] {
        if (QGuiApplication::mouseButtons() == Qt::NoButton && view_->hasFocus() &&
            selectedPaths().size() == 1) {
            choose(view_->currentIndex());
        }
    });
    connect(view_, &QListView::doubleClicked, this, &AssetPanel::activate);
    connect(view_, &QWidget::customContextMenuRequested, this, &AssetPanel::showMenu);
    connect(&source, &CurrentSource::problemsFound, view_->viewport(), qOverload<>(&QWidget::update));

    takeDrops();
    listKinds();
    showFolder();
}

QLayout* AssetPanel::makeBar() {
    search_->setObjectName("assetSearch");
    search_->setAccessibleName(tr("Search assets"));
    search_->setPlaceholderText(tr("Search"));
    search_->setMaximumWidth(170);
    search_->setClearButtonEnabled(true);
    search_->addAction(theme::icon("search"), QLineEdit::LeadingPosition);

    auto* bar = new QHBoxLayout;
    bar->setContentsMargins(10, 4, 6, 2);
    bar->setSpacing(4);
    bar->addWidget(breadcrumbs_, 1);
    bar->addWidget(kinds_);
    bar->addWidget(search_);

    addCreationActions();
    for (QAction* action : creationActions_) {
        auto* button = new QToolButton;
        button->setDefaultAction(action);
        bar->addWidget(button);
    }

    kinds_->setObjectName("assetKinds");
    kinds_->setAccessibleName(tr("Type of asset"));
    kinds_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    connect(kinds_, &QComboBox::currentIndexChanged, this,
            [this] { model_.setKind(kinds_->currentData().toString().toStdString()); });

    QToolButton* asList = theme::iconButton("list-view", tr("Show as a list"));
    asList->setObjectName("assetList");
    asList->setCheckable(true);
    connect(asList, &QToolButton::toggled, this, [this](bool on) {
        showAsList(*view_, on);
        QSettings().setValue("assets/asList", on);
    });
    asList->setChecked(QSettings().value("assets/asList").toBool());
    bar->insertWidget(bar->indexOf(search_) + 1, asList);
    return bar;
}

void AssetPanel::listKinds() {
    const QVariant chosen = kinds_->currentData();
    kinds_->clear();
    kinds_->addItem(tr("All types"));
    for (const AssetKind& kind : source_->world().schema().assetKinds) {
        if (!kind.extensions.empty()) {
            kinds_->addItem(titleOf(kind.folder), toQt(kind.name));
        }
    }
    kinds_->setCurrentIndex(std::max(kinds_->findData(chosen), 0));
}

void AssetPanel::takeDrops() {
    acceptFileDrops(
        *view_->viewport(),
        [this](const Files& files, QPoint place) {
            const fs::path folder = model_.root() / folderAt(place) / "";
            const bool goesNowhere =
                files.front().parent_path() / "" == folder || files.front() / "" == folder;
            const QRect area = folderAt(place) != model_.folder() ? view_->visualRect(view_->indexAt(place))
                                                                  : view_->viewport()->rect();
            return goesNowhere ? QRect() : area;
        },
        [this](const Files& files, QPoint place) { takeFiles(files, folderAt(place)); });
    acceptFileDrops(
        *tree_->viewport(),
        [this](const Files& /*files*/, QPoint place) { return tree_->visualRect(tree_->indexAt(place)); },
        [this](const Files& files, QPoint place) { takeFiles(files, tree_->folderAt(place)); });

    acceptEntityDrops(*view_->viewport(),
                      [this](const Ids& ids, QPoint place) { makePrefabIn(folderAt(place), ids); });
    acceptEntityDrops(*tree_->viewport(),
                      [this](const Ids& ids, QPoint place) { makePrefabIn(tree_->folderAt(place), ids); });
}

void AssetPanel::choose(const QModelIndex& index) {
    if (index.isValid() && model_.entryAt(index).kind == AssetModel::Entry::Kind::File) {
        Q_EMIT source_.assetChosen(std::string(model_.entryAt(index).path));
    }
}

void AssetPanel::makePrefabIn(const std::string& folder, const Ids& ids) {
    const QString stem =
        toQt(source_->authored(ids.front()).label()).replace('/', ' ').replace('\\', ' ').trimmed();
    const std::string path =
        freePathIn(model_.root(), folder, stem.startsWith('.') ? '_' + stem : stem, kSceneSuffix);
    Q_EMIT prefabRequested(ids, path);
    reveal(path);
}

void AssetPanel::reveal(const std::string& path) {
    model_.setFolder(fs::path(path).parent_path().generic_string());
    view_->setCurrentIndex(model_.indexOf(path));
}

bool AssetPanel::eventFilter(QObject* /*watched*/, QEvent* event) {
    if ((event->type() != QEvent::ShortcutOverride && event->type() != QEvent::KeyPress) ||
        !view_->hasFocus()) {
        return false;
    }

    // Here these keys are about files, not entities.
    const auto& press = static_cast<const QKeyEvent&>(*event);
    const auto entityAction = std::ranges::find_if(entityActions_, [&](const QAction* action) {
        return action->shortcuts().contains(QKeySequence(press.keyCombination()));
    });
    const bool isEntityKey = entityAction != entityActions_.end();
    const bool duplicates = isEntityKey && (*entityAction)->objectName() == "duplicate";

    const int key = press.key();
    const bool isFileKey = duplicates || key == Qt::Key_F2 || key == Qt::Key_Delete ||
                           key == Qt::Key_Backspace || key == Qt::Key_Return || key == Qt::Key_Enter;
    const bool isSwallowed = isEntityKey && event->type() == QEvent::ShortcutOverride;
    if (!isFileKey && !isSwallowed) {
        return false;
    }

    event->accept();
    if (event->type() == QEvent::ShortcutOverride) {
        return true;
    }

    if (duplicates) {
        duplicateSelected();
    } else if (key == Qt::Key_F2) {
        view_->edit(view_->currentIndex());
    } else if (key == Qt::Key_Delete) {
        Q_EMIT removalRequested(selectedPaths());
    } else if (key == Qt::Key_Backspace) {
        reveal(std::string(model_.folder()));
    } else if (view_->currentIndex().isValid()) {
        activate(view_->currentIndex());
    }
    return true;
}

void AssetPanel::addCreationActions() {
    const auto add = [&](const char* name, const char* icon, const QString& text,
                         const std::function<void()>& run) {
        auto* action = new QAction(theme::icon(icon), text, this);
        action->setObjectName(name);
        connect(action, &QAction::triggered, this, run);
        creationActions_ << action;
    };

    add("import", "import", tr("I&mport Assets…"), [this] {
        Files files;
        for (const QString& file : QFileDialog::getOpenFileNames(this, tr("Import Assets"))) {
            files.emplace_back(file.toStdString());
        }
        takeFiles(files, model_.folder());
    });
    add("import-folder", "import-folder", tr("Import Fol&der…"), [this] {
        if (const QString folder = QFileDialog::getExistingDirectory(this, tr("Import Folder"));
            !folder.isEmpty()) {
            Importer(*source_, Gesture::None)
                .import(folder.toStdString(), model_.folder())
                .map([this](const std::string& path) { reveal(path); });
        }
    });
    add("new-script", "script", tr("New Scrip&t"), [this] { create(NewFile::Script); });
    add("new-material", "material", tr("New Material"), [this] { create(NewFile::Material); });
    add("new-folder", "folder", tr("New &Folder"), [this] { create(NewFile::Folder); });
}

void AssetPanel::showFolder() {
    tree_->showFolder(model_.root(), model_.folder());
    breadcrumbs_->showFolder(model_.folder());
}

void AssetPanel::showMenu(QPoint place) {
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);

    if (const QModelIndex index = view_->indexAt(place);
        index.isValid() && model_.entryAt(index).kind != AssetModel::Entry::Kind::Up) {
        const std::string path = model_.entryAt(index).path;
        if (canDrop(*source_, {model_.root() / path}, {source_->current()})) {
            const bool applies = assetKindOf(source_->world(), path)->use == AssetKind::Use::Apply;
            menu->addAction(applies ? tr("&Give to the Selected Entity") : tr("&Add to the Scene"), this,
                            [this, path] { Q_EMIT placeRequested(path); });
        }
        menu->addAction(tr("Find &Usages"), this, [this, path] { Q_EMIT usagesRequested(path); });
        menu->addAction(theme::icon("rename"), tr("&Rename\tF2"), this,
                        [this, path] { view_->edit(model_.indexOf(path)); });
        if (model_.entryAt(index).kind == AssetModel::Entry::Kind::File) {
            menu->addAction(theme::icon("duplicate"), tr("&Duplicate\tCtrl+D"), this,
                            &AssetPanel::duplicateSelected);
        }
        menu->addAction(theme::icon("delete"), tr("Move to the &Bin\tDel"), this,
                        [this] { Q_EMIT removalRequested(selectedPaths()); });
        menu->addSeparator();
    }

    menu->addActions(creationActions_);
    menu->addAction(tr("Show in the File &Manager"), this, [this] {
        QDesktopServices::openUrl(QUrl::fromLocalFile(pathToQt(model_.root() / model_.folder())));
    });
    menu->popup(view_->viewport()->mapToGlobal(place));
}

void AssetPanel::activate(const QModelIndex& index) {
    const AssetModel::Entry entry = model_.entryAt(index);
    const AssetKind* kind = assetKindOf(source_->world(), entry.path);

    if (entry.kind != AssetModel::Entry::Kind::File) {
        model_.setFolder(entry.path);
    } else if (kind != nullptr && kind->use != AssetKind::Use::Apply && !isSceneFile(entry.path)) {
        Q_EMIT placeRequested(entry.path);
    } else if (kind == nullptr || !kind->component) {
        Q_EMIT openRequested(entry.path);
    }
}

std::string AssetPanel::folderAt(QPoint place) const {
    const QModelIndex index = view_->indexAt(place);
    return index.isValid() && model_.entryAt(index).kind != AssetModel::Entry::Kind::File
               ? model_.entryAt(index).path
               : model_.folder();
}

void AssetPanel::takeFiles(const Files& files, const std::string& folder) {
    const Gesture gesture = source_->beginGesture();
    Importer importer(*source_, gesture);
    std::string last;
    for (const fs::path& file : files) {
        if (const std::string path = pathInProject(model_.root(), file); !path.empty()) {
            if (const std::string to = (fs::path(folder) / file.filename()).generic_string(); to != path) {
                Q_EMIT moveRequested(path, to, gesture);
            }
        } else {
            last = importer.import(file, folder).value_or(last);
        }
    }
    if (last.empty()) {
        model_.refresh();
    } else {
        reveal(last);
    }
}

void AssetPanel::create(NewFile kind) {
    const Result<std::string> path = makeNewFile(model_.root(), model_.folder(), kind);
    if (!path) {
        Q_EMIT source_.notice(toQt(path.error()));
        return;
    }

    parentWidget()->show();
    parentWidget()->raise();
    reveal(*path);
    if (kind == NewFile::Material) {
        Q_EMIT source_.assetChosen(*path);
    }
    view_->edit(view_->currentIndex());
}

Names AssetPanel::selectedPaths() const {
    Names paths;
    for (const QModelIndex& index : view_->selectionModel()->selectedIndexes()) {
        if (model_.entryAt(index).kind != AssetModel::Entry::Kind::Up) {
            paths.push_back(model_.entryAt(index).path);
        }
    }
    return paths;
}

void AssetPanel::duplicateSelected() {
    const Gesture gesture = source_->beginGesture();
    for (const std::string& path : selectedPaths()) {
        if (const Result<std::string> copy = duplicateFile(*source_, path, gesture)) {
            reveal(*copy);
        }
    }
}

} // namespace diorama
