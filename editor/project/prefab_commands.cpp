#include "editor/project/prefab_commands.h"

#include "editor/commands/prefab_operations.h"

#include <QInputDialog>

namespace diorama {

PrefabCommands::PrefabCommands(DocumentHost& host, QWidget& window) : host_(host), window_(window) {
    connect(&host.source(), &CurrentSource::prefabOpeningRequested, this, [this](const std::string& path) {
        host_.open(pathToQt(host_.document().project().root / path));
    });
    connect(&host.source(), &CurrentSource::applyingRequested, this,
            [this](const std::vector<Override>& overrides) {
                const Result<QString> applied = apply(overrides);
                Q_EMIT host_.source().notice(
                    applied ? *applied : tr("Nothing was applied: %1").arg(toQt(applied.error())));
            });
}

void PrefabCommands::makeFromSelection() {
    Document& document = host_.document();
    const bool isInProject = document.project().hasFile;
    if (host_.source()->isPlaying() || (!isInProject && document.file().empty())) {
        Q_EMIT host_.source().notice(host_.source()->isPlaying()
                                         ? tr("Stop the game before making a prefab.")
                                         : tr("Save the scene first, so that the prefab has a folder."));
        return;
    }

    QInputDialog dialog(&window_);
    dialog.setWindowTitle(tr("Make Prefab"));
    dialog.setOkButtonText(tr("&Make"));
    dialog.resize(440, 0);
    const QString question =
        isInProject ? tr("Its file, within the project:") : tr("Its file, beside the scene:");
    dialog.setLabelText(question);
    dialog.setTextValue((isInProject ? "prefabs/" : "") +
                        toQt(document.authored(document.current()).label()).replace('/', ' ') + kSceneSuffix);

    while (dialog.exec() == QDialog::Accepted) {
        const std::string path = normalPath(withSceneSuffix(dialog.textValue().trimmed()).toStdString());

        // Opened by itself, a scene in another folder would look for its files there.
        const Result<void> made = isInProject || !fs::path(path).has_parent_path()
                                      ? makePrefab(document, Ids(document.selection()), path)
                                      : failure("without a diorama.json, it has to lie beside the scene");
        if (made) {
            Q_EMIT host_.source().notice(
                tr("Made %1. Drag it from Assets to place it again.").arg(toQt(path)));
            return;
        }
        dialog.setLabelText(tr("It was not made: %1.").arg(toQt(made.error())) + '\n' + question);
    }
}

Result<QString> PrefabCommands::apply(const std::vector<Override>& overrides) {
    Document& document = host_.document();
    const SceneEntity instance = document.authored(instanceIdOf(overrides.front().member));
    const std::string path = normalPath(prefabOf(instance));
    Document* prefab = host_.openBehind(document.project().root / path);
    if (prefab == nullptr || prefab->isModified() || prefab->changedOnDisk()) {
        return prefab == nullptr
                   ? failure("{} cannot be opened", path)
                   : failure("{} has unsaved changes in its tab; save or undo them first", path);
    }

    Change change{tr("Apply Overrides of %1").arg(toQt(instance.label()))};
    std::vector<Override> applied;
    for (const Override& override : overrides) {
        if (const std::optional<Edit> edit = editApplying(override, *prefab)) {
            change.edits.push_back(*edit);
            applied.push_back(override);
        }
    }
    if (applied.empty()) {
        return failure("a prefab takes neither a reference to the scene around it, nor a value for what it "
                       "no longer has");
    }

    return prefab->submit(std::move(change))
        .and_then([&] { return prefab->saveAs(prefab->file()); })
        .map([&] {
            document.reload({path});
            revertOverrides(document, applied);

            const QString done = tr("Applied to %1, and saved that. Its tab can undo it.").arg(toQt(path));
            return applied.size() == overrides.size()
                       ? done
                       : done + ' ' + tr("Overrides that don't fit the prefab are left.");
        });
}

} // namespace diorama
