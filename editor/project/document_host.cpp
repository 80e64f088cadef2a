#include "editor/project/document_host.h"

#include "editor/project/import/waiting.h"
#include "editor/project/new_project_dialog.h"
#include "editor/project/recent_files.h"
#include "editor/widgets/actions.h"
#include "editor/widgets/questions.h"
#include "editor/widgets/text_field.h"
#include "serialization/git/scene_merge.h"
#include "serialization/new_project.h"

#include <QFileDialog>
#include <QStandardPaths>

namespace diorama {

DocumentHost::DocumentHost(const Schema& schema, QWidget& window)
    : schema_(schema), window_(window), standIn_(Document::blank(schema)), current_(standIn_.get()),
      source_(*current_) {
    show(*current_);
}

DocumentHost::~DocumentHost() {
    // A history that ends says that it is clean.
    for (const std::unique_ptr<Document>& document : documents_) {
        document->history().disconnect(this);
    }
}

QString DocumentHost::titleOf(const Document& document) const {
    const auto isNamesake = [&](const auto& other) { return other->title() == document.title(); };
    if (std::ranges::count_if(documents_, isNamesake) < 2) {
        return document.title();
    }

    return document.file().empty()
               ? QString("%1 %2")
                     .arg(document.title())
                     .arg(std::count_if(documents_.begin(), documents_.begin() + placeOf(document),
                                        isNamesake) +
                          1)
               : pathToQt(document.file().parent_path().filename() / document.file().filename());
}

std::unique_ptr<Document> DocumentHost::read(const fs::path& target, Diagnostics& diagnostics) {
    std::unique_ptr<Document> document;
    const auto openIt = [&](const Progress& progress) {
        document = Document::open(schema_, target, diagnostics, stores_, progress);
    };
    if (!runCancellably(tr("Opening %1…").arg(pathToQt(target.filename())), openIt)) {
        diagnostics.clear();
    }
    return document;
}

void DocumentHost::show(UndoableSource& shown) {
    history_.addStack(&shown.history());
    history_.setActiveStack(&shown.history());
    source_.switchTo(shown);
}

bool DocumentHost::switchTo(Document& document) {
    finishTyping(window_);
    if (&document != current_ && mayLeave()) {
        makeCurrent(document);
    }
    return &document == current_;
}

void DocumentHost::cycle(int steps) {
    if (const std::ptrdiff_t count = std::ssize(documents_); count > 0) {
        switchTo(*documents_[(placeOf(*current_) + count + steps) % count]);
    }
}

void DocumentHost::reorder(int from, int to) {
    std::unique_ptr<Document> moved = std::move(documents_.at(from));
    documents_.erase(documents_.begin() + from);
    documents_.insert(documents_.begin() + to, std::move(moved));
    Q_EMIT reordered();
}

void DocumentHost::newScene() {
    const Project& project = current_->project();
    newSceneIn(project.hasFile ? project.root : fs::path());
}

bool DocumentHost::newSceneIn(const fs::path& projectRoot) {
    return add(Document::untitled(schema_, projectRoot, stores_));
}

void DocumentHost::askForNewProject() {
    const std::optional<NewProjectAnswer> answer = askWhichProject(window_);
    if (!answer) {
        return;
    }

    const QString& folder = answer->folder;
    if (QDir(folder).exists(kProjectFileName)) {
        if (ask(window_, tr("That folder holds a project already. Open it?"), folder,
                QMessageBox::Open | QMessageBox::Cancel, QMessageBox::Open) == QMessageBox::Open) {
            open(folder);
        }
    } else if (const Result<void> made = createProject(folder.toStdString(), schema_, answer->templateName)) {
        open(folder);
    } else {
        showErrors(window_, tr("The project was not made."), {{.message = made.error()}});
    }
}

void DocumentHost::askToOpen() {
    const QString file =
        QFileDialog::getOpenFileName(&window_, tr("Open Scene"), startFolder(),
                                     tr("Scenes and projects (*.scene.json diorama.json);;All files (*)"));
    if (!file.isEmpty()) {
        open(file);
    }
}

bool DocumentHost::openFile(const fs::path& target) {
    Diagnostics diagnostics;
    std::unique_ptr<Document> opened = read(target, diagnostics);
    return adopt(std::move(opened), diagnostics);
}

bool DocumentHost::openExample(const QString& name) {
    const Result<fs::path> copy = exampleFolder(name);
    if (!copy) {
        showErrors(window_, tr("The example cannot be opened."), {{.message = copy.error()}});
        return false;
    }

    const bool isOpen = open(pathToQt(*copy));
    Q_EMIT source_.notice(tr("This is your own copy, in %1").arg(pathToQt(*copy)));
    return isOpen;
}

bool DocumentHost::adopt(std::unique_ptr<Document> opened, const Diagnostics& diagnostics) {
    if (!opened) {
        if (const fs::path file = diagnostics.empty() ? "" : diagnostics.back().file;
            !file.empty() && file.filename() != kProjectFileName && hasConflictMarkers(file)) {
            return offerToMerge(file) && openFile(file);
        }
        if (!diagnostics.empty()) {
            showErrors(window_, tr("The scene cannot be opened. Its file is unchanged."), diagnostics);
        }
        return false;
    }

    RecentFiles::note(pathToQt(opened->file()));
    Document* twin = documentOf(opened->file());
    if (twin != nullptr && (twin->isModified() || !twin->changedOnDisk())) {
        return switchTo(*twin);
    }

    // An unmodified tab gives way to what another program has written since.
    return add(std::move(opened)) && (twin == nullptr || close(*twin));
}

bool DocumentHost::offerToMerge(const fs::path& file) {
    return ask(window_,
               tr("Git has left conflict markers in %1. Merge both sides by entity and field?")
                   .arg(pathToQt(file.filename())),
               tr("Whatever still conflicts is then shown for you to choose. The present text is kept beside "
                  "the scene, in a file that ends in .orig."),
               QMessageBox::Yes | QMessageBox::No, QMessageBox::Yes) == QMessageBox::Yes &&
           mergeMarkedFile(file);
}

bool DocumentHost::mergeMarkedFile(const fs::path& file) {
    const MergedFile merged = diorama::mergeMarkedFile(schema_, file);
    if (merged.isRefused) {
        showErrors(window_,
                   tr("The scene cannot be merged. Its file is unchanged, and still holds both sides."),
                   merged.problems);
    }
    return !merged.isRefused;
}

void DocumentHost::followIds(const Document& prefab, const Rewrite& rewrite) {
    for (const std::unique_ptr<Document>& other : documents_) {
        if (other.get() != &prefab && other->project().root == prefab.project().root) {
            other->follow(rewrite);
            other->reload({pathInProject(prefab.project().root, prefab.file())});
        }
    }
}

bool DocumentHost::close(Document& document) {
    if (&document == standIn_.get() || !mayClose(document)) {
        return false;
    }

    document.journal().discard();
    const std::ptrdiff_t place = placeOf(document);
    const std::unique_ptr<Document> closed = std::move(documents_[place]);
    documents_.erase(documents_.begin() + place);

    if (&document == current_) {
        makeCurrent(documents_.empty() ? *standIn_
                                       : *documents_[std::min(place, std::ssize(documents_) - 1)]);
    }
    document.history().disconnect(this);
    Q_EMIT aboutToClose(document);
    Q_EMIT titlesChanged();
    return true;
}

bool DocumentHost::mayCloseAll() {
    if (!std::ranges::all_of(documents_, [&](const auto& document) { return mayClose(*document); })) {
        return false;
    }

    for (const std::unique_ptr<Document>& document : documents_) {
        document->journal().discard();
    }
    return true;
}

bool DocumentHost::mayClose(Document& document) {
    finishTyping(window_);

    // Changes that are kept from a running game modify the document, so that comes first.
    if (&document == current_ && !mayLeave()) {
        return false;
    }
    if (!document.isModified()) {
        return true;
    }
    if (!switchTo(document)) {
        return false;
    }

    const auto answer = ask(
        window_, tr("Save the changes to %1?").arg(titleOf(*current_)), tr("If you don't, they are lost."),
        QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, QMessageBox::Save);
    return answer == QMessageBox::Save ? saver_.save() : answer == QMessageBox::Discard;
}

bool DocumentHost::add(std::unique_ptr<Document> document) {
    if (!mayLeave()) {
        return false;
    }

    makeCurrent(addBehind(std::move(document)));
    return true;
}

Document& DocumentHost::addBehind(std::unique_ptr<Document> document) {
    Document& added = *documents_.emplace_back(std::move(document));
    const auto followModified = [this, &added, wasModified = std::make_shared<bool>(added.isModified())] {
        if (std::exchange(*wasModified, added.isModified()) != added.isModified()) {
            Q_EMIT titlesChanged();
        }
    };
    connect(&added.history(), &QUndoStack::indexChanged, this, followModified);
    connect(&added.history(), &QUndoStack::cleanChanged, this, followModified);
    connect(&added, &Document::idsSaved, this,
            [this, &added](const Rewrite& rewrite) { followIds(added, rewrite); });

    Q_EMIT opened(added);
    return added;
}

Document* DocumentHost::openBehind(const fs::path& file) {
    Diagnostics diagnostics;
    if (std::unique_ptr<Document> opened = documentOf(file) == nullptr ? read(file, diagnostics) : nullptr) {
        addBehind(std::move(opened));
        Q_EMIT titlesChanged();
    }
    return documentOf(file);
}

void DocumentHost::makeCurrent(Document& document) {
    current_->preview({});
    Q_EMIT aboutToSwitch();

    current_ = &document;
    document.rescanFiles();
    show(document);

    Q_EMIT switched();
    Q_EMIT titlesChanged();
}

std::ptrdiff_t DocumentHost::placeOf(const Document& document) const {
    return std::ranges::find(documents_, &document, &std::unique_ptr<Document>::get) - documents_.begin();
}

Document* DocumentHost::documentOf(const fs::path& file) const {
    const auto found = std::ranges::find_if(documents_, [&](const auto& document) {
        std::error_code error;
        return fs::equivalent(document->file(), file, error);
    });
    return found != documents_.end() ? found->get() : nullptr;
}

QString DocumentHost::startFolder() const {
    if (!current_->file().empty()) {
        return pathToQt(current_->file().parent_path());
    }
    return current_->project().hasFile ? pathToQt(current_->project().root) : QDir::currentPath();
}

Result<fs::path> exampleFolder(const QString& name) {
    const QString documents = QStandardPaths::writableLocation(QStandardPaths::DocumentsLocation);
    return copyOfExample(name.toStdString(), fs::path(documents.toStdString()) / "Diorama");
}

} // namespace diorama
