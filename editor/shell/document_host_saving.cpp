// What a DocumentHost asks and tells when it saves.
#include "editor/shell/document_host.h"
#include "editor/shell/questions.h"
#include "editor/shell/recent_files.h"

#include <QFileDialog>

namespace diorama {

bool DocumentHost::save() {
    if (current_->file().empty()) {
        return saveAs();
    }

    if (current_->isFromNewerVersion() &&
        ask(window_, tr("A newer Diorama wrote %1. Overwrite it?").arg(titleOf(*current_)),
            tr("What this version does not understand is kept, but your changes may not fit it."),
            QMessageBox::Yes | QMessageBox::No, QMessageBox::No) != QMessageBox::Yes) {
        return false;
    }

    const bool mayWrite =
        !current_->changedOnDisk() ||
        ask(window_, tr("Another program has changed %1. Overwrite it?").arg(titleOf(*current_)),
            tr("To keep both versions, choose No and then Save As."), QMessageBox::Yes | QMessageBox::No,
            QMessageBox::No) == QMessageBox::Yes;
    return mayWrite && saveOrExplain(current_->file());
}

bool DocumentHost::saveAs() {
    const QString suggestion =
        current_->file().empty() ? startFolder() + "/untitled" + kSceneSuffix : pathToQt(current_->file());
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

void DocumentHost::saveAll() {
    Document& shown = *current_;
    if (std::ranges::all_of(documents_, [&](const auto& document) {
            return !document->isModified() || (switchTo(*document) && save());
        })) {
        switchTo(shown);
    }
}

Result<void> DocumentHost::saveTo(const fs::path& file) {
    if (const Document* other = documentOf(file); other != nullptr && other != current_) {
        return failure("{}",
                       tr("%1 is open in another tab. Close that first.").arg(other->title()).toStdString());
    }

    return current_->saveAs(file).map([&] {
        RecentFiles::note(pathToQt(current_->file()));
        Q_EMIT titlesChanged();
        Q_EMIT source_.notice(
            (source_->isPlaying()
                 ? tr("Saved %1 without the changes made while playing, which are offered when you stop")
                 : tr("Saved %1"))
                .arg(pathToQt(current_->file())));
    });
}

bool DocumentHost::saveOrExplain(const fs::path& file) {
    const Result<void> saved = saveTo(file);
    if (!saved) {
        showErrors(window_, tr("The scene was not saved. Your changes are still here."),
                   {{.message = saved.error()}});
    }
    return saved.has_value();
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

} // namespace diorama
