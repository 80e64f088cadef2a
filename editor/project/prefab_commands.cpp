#include "editor/project/prefab_commands.h"

#include "editor/commands/prefab_operations.h"

#include <QInputDialog>

namespace diorama {

PrefabCommands::PrefabCommands(DocumentHost& host, QWidget& window) : host_(host), window_(window) {
    connect(&host.source(), &CurrentSource::prefabOpeningRequested, this, [this](const std::string& path) {
        host_.open(pathToQt(host_.document().project().root / path));
    });
    connect(&host.source(), &CurrentSource::applyingRequested, this, &PrefabCommands::applyToEachPrefab);
}

void PrefabCommands::makeFromSelection() {
    Document& document = host_.document();
    askForFile(
        tr("Make Prefab"), toQt(document.authored(document.current()).label()),
        [&](const std::string& path) { return makePrefab(document, Ids(document.selection()), path); });
}

void PrefabCommands::makeVariantOfCurrent() {
    Document& document = host_.document();
    const SceneEntity instance = document.authored(instanceIdOf(document.current()));
    if (prefabOf(instance).empty()) {
        Q_EMIT host_.source().notice(tr("Select an instance of a prefab. Its overrides become the variant."));
        return;
    }
    askForFile(tr("Make Variant"), tr("%1 variant").arg(toQt(assetStemOf(prefabOf(instance)))),
               [&](const std::string& path) { return makeVariant(document, instance.id, path); });
}

void PrefabCommands::makeFrom(const Ids& ids, const std::string& path) {
    if (mayWritePrefab()) {
        const Result<void> made =
            checkPlace(path).and_then([&] { return makePrefab(host_.document(), ids, path); });
        Q_EMIT host_.source().notice(made ? tr("Made %1.").arg(toQt(path))
                                          : tr("No prefab was made: %1.").arg(toQt(made.error())));
    }
}

bool PrefabCommands::mayWritePrefab() {
    const Document& document = host_.document();
    if (host_.source()->isPlaying() || (!document.project().hasFile && document.file().empty())) {
        Q_EMIT host_.source().notice(host_.source()->isPlaying()
                                         ? tr("Stop the game before making a prefab.")
                                         : tr("Save the scene first, so that the prefab has a folder."));
        return false;
    }
    return true;
}

Result<void> PrefabCommands::checkPlace(const std::string& path) const {
    // Opened by itself, a scene in another folder would look for its files there.
    return host_.document().project().hasFile || !fs::path(path).has_parent_path()
               ? Result<void>()
               : failure("without a diorama.json, it has to lie beside the scene");
}

void PrefabCommands::askForFile(const QString& title, const QString& stem,
                                const std::function<Result<void>(const std::string&)>& make) {
    if (!mayWritePrefab()) {
        return;
    }

    const bool isInProject = host_.document().project().hasFile;
    QInputDialog dialog(&window_);
    dialog.setWindowTitle(title);
    dialog.setOkButtonText(tr("&Make"));
    dialog.resize(440, 0);
    const QString question =
        isInProject ? tr("Its file, within the project:") : tr("Its file, beside the scene:");
    dialog.setLabelText(question);
    dialog.setTextValue((isInProject ? "prefabs/" : "") + QString(stem).replace('/', ' ') + kSceneSuffix);

    while (dialog.exec() == QDialog::Accepted) {
        const std::string path = normalPath(withSceneSuffix(dialog.textValue().trimmed()).toStdString());
        const Result<void> made = checkPlace(path).and_then([&] { return make(path); });
        if (made) {
            Q_EMIT host_.source().notice(
                tr("Made %1. Drag it from Assets to place it again.").arg(toQt(path)));
            return;
        }
        dialog.setLabelText(tr("It was not made: %1.").arg(toQt(made.error())) + '\n' + question);
    }
}

void PrefabCommands::applyToEachPrefab(const std::vector<Override>& overrides) {
    Document& document = host_.document();
    std::map<std::string, std::vector<Override>> byPrefab;
    for (const Override& override : overrides) {
        byPrefab[normalPath(prefabOf(document.authored(instanceIdOf(override.member))))].push_back(override);
    }

    QStringList outcomes;
    document.beginGroup(tr("Apply Overrides"));
    for (const auto& [path, own] : byPrefab) {
        const Result<QString> applied = apply(own);
        outcomes << (applied ? *applied : tr("Nothing was applied: %1").arg(toQt(applied.error())));
    }
    document.endGroup(true);
    Q_EMIT host_.source().notice(outcomes.join(' '));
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
    // Where instances disagree, the one that was selected last wins, and the others keep their overrides.
    std::map<std::pair<std::string, Path>, Edit> taken;
    for (const Override& override : overrides | std::views::reverse) {
        if (const std::optional<Edit> edit = editApplying(override, *prefab)) {
            const auto [known, isNew] =
                taken.try_emplace({std::string(memberKeyOf(override.member)), override.path}, *edit);
            if (isNew) {
                change.edits.insert(change.edits.begin(), *edit);
            }
            if (known->second == *edit) {
                applied.push_back(override);
            }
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
            return applied.size() == overrides.size() ? done
                                                      : done + ' ' +
                                                            tr("Overrides that don't fit the prefab, or "
                                                               "differ between the instances, are left.");
        });
}

} // namespace diorama
