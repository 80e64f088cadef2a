#include "editor/shell/document_host.h"

#include "editor/shell/export_dialog.h"
#include "editor/shell/recent_files.h"

#include <QFileDialog>
#include <QMessageBox>
#include <QPushButton>

namespace diorama {
namespace {

constexpr qsizetype kMostErrorsShown = 6;

QMessageBox::StandardButton ask(QWidget& window, const QString& question, const QString& detail,
                                QMessageBox::StandardButtons buttons, QMessageBox::StandardButton usual) {
    QMessageBox box(QMessageBox::Warning, QObject::tr("Diorama"), question, buttons, &window);
    box.setTextFormat(Qt::PlainText);
    box.setInformativeText("<p>" + detail.toHtmlEscaped().replace('\n', "<br>") + "</p>");
    box.setDefaultButton(usual);
    if (QAbstractButton* discard = box.button(QMessageBox::Discard)) {
        discard->setText(QObject::tr("&Don't Save"));
    }
    return static_cast<QMessageBox::StandardButton>(box.exec());
}

QString withSceneSuffix(QString file) {
    if (file.endsWith(kSceneSuffix)) {
        return file;
    }
    for (const QString part : {".json", ".scene"}) {
        file.chop(file.endsWith(part) ? part.size() : 0);
    }
    return file + kSceneSuffix;
}

} // namespace

DocumentHost::DocumentHost(const Schema& schema, QWidget& window)
    : schema_(schema), window_(window), document_(Document::untitled(schema)), source_(*document_) {
    show(*document_);
}

QString DocumentHost::title() const {
    return document_->file().empty() ? tr("Untitled") : pathToQt(document_->file().filename());
}

void DocumentHost::show(UndoableSource& shown) {
    history_.addStack(&shown.history());
    history_.setActiveStack(&shown.history());
    source_.switchTo(shown);
}

void DocumentHost::newScene() {
    if (mayClose()) {
        const Project& project = document_->project();
        switchTo(Document::untitled(schema_, project.hasFile ? project.root : fs::path()));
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

bool DocumentHost::open(const QString& target) {
    // Asking comes first, because saving may change the very file that is about to be read.
    if (!mayClose()) {
        return false;
    }

    Diagnostics diagnostics;
    std::unique_ptr<Document> opened = Document::open(schema_, target.toStdString(), diagnostics);
    return adopt(std::move(opened), diagnostics);
}

bool DocumentHost::adopt(std::unique_ptr<Document> opened, const Diagnostics& diagnostics) {
    if (!opened) {
        showErrors(tr("The scene cannot be opened. Its file is unchanged."), diagnostics);
        return false;
    }

    RecentFiles::note(pathToQt(opened->file()));
    switchTo(std::move(opened));
    return true;
}

bool DocumentHost::save() {
    if (document_->file().empty()) {
        return saveAs();
    }

    if (document_->isFromNewerVersion() &&
        ask(window_, tr("A newer Diorama wrote %1. Overwrite it?").arg(title()),
            tr("What this version does not understand is kept, but your changes may not fit it."),
            QMessageBox::Yes | QMessageBox::No, QMessageBox::No) != QMessageBox::Yes) {
        return false;
    }

    const bool mayWrite = !document_->changedOnDisk() ||
                          ask(window_, tr("Another program has changed %1. Overwrite it?").arg(title()),
                              tr("To keep both versions, choose No and then Save As."),
                              QMessageBox::Yes | QMessageBox::No, QMessageBox::No) == QMessageBox::Yes;
    return mayWrite && saveOrExplain(document_->file());
}

bool DocumentHost::saveAs() {
    const QString suggestion =
        document_->file().empty() ? startFolder() + "/untitled" + kSceneSuffix : pathToQt(document_->file());
    const QString typed =
        QFileDialog::getSaveFileName(&window_, tr("Save Scene"), suggestion, tr("Scenes (*.scene.json)"));
    if (typed.isEmpty()) {
        return false;
    }

    // The dialog asks only about the name as it was typed.
    const QString file = withSceneSuffix(typed);
    const bool mayWrite = file == typed || !QFileInfo::exists(file) ||
                          ask(window_, tr("%1 exists already. Replace it?").arg(QFileInfo(file).fileName()),
                              file, QMessageBox::Yes | QMessageBox::No, QMessageBox::No) == QMessageBox::Yes;
    return mayWrite && saveOrExplain(file.toStdString());
}

void DocumentHost::exportScene() {
    const QString folder =
        askForExportFolder(window_, lastExport_.isEmpty() ? startFolder() + "/export" : lastExport_);
    if (folder.isEmpty()) {
        return;
    }

    lastExport_ = folder;
    if (const Diagnostics errors = document_->exportTo(folder.toStdString()); !errors.empty()) {
        showErrors(tr("The scene was not exported."), errors);
    } else {
        Q_EMIT source_.notice(tr("Exported. Play it with: diorama run %1").arg(folder));
    }
}

bool DocumentHost::mayClose() {
    if (closeGuard_ && !closeGuard_()) {
        return false;
    }
    if (!document_->isModified()) {
        return true;
    }

    const auto answer =
        ask(window_, tr("Save the changes to %1?").arg(title()), tr("If you don't, they are lost."),
            QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, QMessageBox::Save);
    return answer == QMessageBox::Save ? save() : answer == QMessageBox::Discard;
}

void DocumentHost::switchTo(std::unique_ptr<Document> document) {
    Q_EMIT aboutToSwitch();

    // The old document lives until the panels have let go of it.
    document_.swap(document);
    lastExport_.clear();
    show(*document_);
    Q_EMIT switched();
    Q_EMIT titleChanged();
}

Result<void> DocumentHost::saveTo(const fs::path& file) {
    return document_->saveAs(file).map([&] {
        RecentFiles::note(pathToQt(document_->file()));
        Q_EMIT titleChanged();
        Q_EMIT source_.notice(
            (source_->isPlaying()
                 ? tr("Saved %1 without the changes made while playing, which are offered when you stop")
                 : tr("Saved %1"))
                .arg(pathToQt(document_->file())));
    });
}

bool DocumentHost::saveOrExplain(const fs::path& file) {
    const Result<void> saved = saveTo(file);
    if (!saved) {
        showErrors(tr("The scene was not saved. Your changes are still here."), {{.message = saved.error()}});
    }
    return saved.has_value();
}

QString DocumentHost::startFolder() const {
    if (!document_->file().empty()) {
        return pathToQt(document_->file().parent_path());
    }
    return document_->project().hasFile ? pathToQt(document_->project().root) : QDir::currentPath();
}

void DocumentHost::showErrors(const QString& headline, const Diagnostics& errors) {
    QStringList lines;
    for (const Diagnostic& error :
         std::span(errors).first(std::min(std::ssize(errors), std::ptrdiff_t{kMostErrorsShown}))) {
        lines << toQt(error.text());
    }
    if (std::ssize(errors) > kMostErrorsShown) {
        lines << tr("and %1 more").arg(std::ssize(errors) - kMostErrorsShown);
    }
    ask(window_, headline, lines.join("\n\n"), QMessageBox::Ok, QMessageBox::Ok);
}

} // namespace diorama
