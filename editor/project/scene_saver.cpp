#include "editor/project/scene_saver.h"

#include "editor/project/document_host.h"
#include "editor/project/recent_files.h"
#include "editor/widgets/questions.h"

#include <QFileDialog>

namespace diorama {

bool SceneSaver::save() {
    if (host_.document().file().empty()) {
        return saveAs();
    }

    if (host_.document().isFromNewerVersion() &&
        ask(window_, tr("A newer Diorama wrote %1. Overwrite it?").arg(host_.titleOf(host_.document())),
            tr("What this version does not understand is kept, but your changes may not fit it."),
            QMessageBox::Yes | QMessageBox::No, QMessageBox::No) != QMessageBox::Yes) {
        return false;
    }

    const bool mayWrite =
        !host_.document().changedOnDisk() ||
        ask(window_, tr("Another program has changed %1. Overwrite it?").arg(host_.titleOf(host_.document())),
            tr("To keep both versions, choose No and then Save As."), QMessageBox::Yes | QMessageBox::No,
            QMessageBox::No) == QMessageBox::Yes;
    return mayWrite && saveOrExplain(host_.document().file());
}

bool SceneSaver::saveAs() {
    const QString suggestion = host_.document().file().empty()
                                   ? host_.startFolder() + "/untitled" + kSceneSuffix
                                   : pathToQt(host_.document().file());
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

void SceneSaver::saveAll() {
    Document& shown = host_.document();
    if (std::ranges::all_of(host_.documents(), [&](const auto& document) {
            return !document->isModified() || (host_.switchTo(*document) && save());
        })) {
        host_.switchTo(shown);
    }
}

Result<void> SceneSaver::saveTo(const fs::path& file) {
    if (const Document* other = host_.documentOf(file); other != nullptr && other != &host_.document()) {
        return failure("{}",
                       tr("%1 is open in another tab. Close that first.").arg(other->title()).toStdString());
    }

    return host_.document().saveAs(file).map([&] {
        RecentFiles::note(pathToQt(host_.document().file()));
        Q_EMIT host_.titlesChanged();
        Q_EMIT host_.source().notice(
            (host_.source()->isPlaying()
                 ? tr("Saved %1 without the changes made while playing, which are offered when you stop")
                 : tr("Saved %1"))
                .arg(pathToQt(host_.document().file())));
    });
}

bool SceneSaver::saveOrExplain(const fs::path& file) {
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
