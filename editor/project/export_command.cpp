#include "editor/project/export_command.h"

#include "editor/widgets/folder_dialog.h"
#include "editor/widgets/questions.h"

#include "editor/project/import/waiting.h"
#include "engine/world/scope_exit.h"
#include "serialization/bake/project_bakes.h"
#include <QCheckBox>
#include <future>

namespace diorama {

void ExportCommand::ask() {
    const Document& current = host_.document();
    const fs::path root = current.project().root;
    const bool isMain = startOf({}) == current.file();

    QCheckBox startsHere(tr("&Start the game with %1 instead").arg(current.title().replace('&', "&&")));
    QCheckBox usedOnly(tr("&Leave out scenes and assets that the game doesn't use"));
    FolderQuestion question{tr("Export"), tr("Write the game to a folder that you can hand to a friend."),
                            tr("&Export")};
    if (!isMain) {
        question.explanation +=
            ' ' + tr("It starts with the project's main scene, %1.").arg(pathToQt(startOf({}).filename()));
        question.options << &startsHere;
    }
    if (current.project().hasFile) {
        question.options << &usedOnly;
    }

    // The folder's name is the title of the game's window.
    const auto last = lastFolders_.find(root);
    const QString folder =
        askForFolder(window_, question,
                     last != lastFolders_.end() ? last->second : pathToQt(root / "export" / root.filename()));
    const fs::path start = startsHere.isChecked() ? current.file() : startOf({});
    if (folder.isEmpty() ||
        !offerToSaveAllBut(start == current.file() ? &current : host_.documentOf(start))) {
        return;
    }

    lastFolders_[root] = folder;
    const Result<PlayerFiles> player = findPlayer();
    const Diagnostics errors = exportTo(folder.toStdString(), start.empty() ? "" : pathInProject(root, start),
                                        player.value_or(PlayerFiles()), usedOnly.isChecked());
    if (!errors.empty()) {
        showErrors(window_, tr("The game was not exported."), errors);
        return;
    }

    const QString done = player ? tr("Exported. To play it, double-click diorama-player in %1.")
                                : tr("Exported to %1, with no player: this editor has none.");
    Q_EMIT host_.source().notice(
        done.arg(folder) + (leftOutCount_ > 0 ? " " + tr("The Console says what was left out.") : QString()));
}

Diagnostics ExportCommand::exportTo(const fs::path& folder, const std::string& start,
                                    const PlayerFiles& player, bool usedOnly) {
    const Document& current = host_.document();
    const fs::path scene = startOf(start);

    std::vector<LeftOut> leftOut;
    const ExportOptions options{usedOnly, [&](const LeftOut& each) { leftOut.push_back(each); }};
    const Document* open = scene == current.file() ? &current : host_.documentOf(scene);
    Q_EMIT host_.source().exportingToggled(true);
    const ScopeExit done([this] { Q_EMIT host_.source().exportingToggled(false); });
    if (!scene.empty() && !bakeFor(scene, open)) {
        return {{.message = tr("Baking its light was cancelled.").toStdString()}};
    }

    Diagnostics errors;
    if (open != nullptr) {
        errors = open->exportTo(folder, player, options);
    } else if (const std::optional<Target> target = resolveTarget(scene, errors)) {
        exportTarget(current.baseSchema(), *target, folder, errors, player, options);
    }

    std::erase_if(errors, [](const Diagnostic& each) { return each.severity != Severity::Error; });
    leftOutCount_ = leftOut.size();
    if (!errors.empty()) {
        return errors;
    }

    for (const std::string& line : describeLeftOut(leftOut)) {
        Q_EMIT reported({.severity = Severity::Warning, .message = "left out of the export: " + line});
    }
    return errors;
}

bool ExportCommand::bakeFor(const fs::path& scene, const Document* open) {
    const Document& current = host_.document();
    const Target target{current.project(), scene, current.project().hasFile};
    std::atomic<int> percent = 0;

    const std::stop_source stop;

    BakeOptions options{.stop = stop.get_token(), .deletesUnused = false};
    options.unsavedText = open != nullptr ? std::optional(open->text()) : std::nullopt;
    options.onProgress = [&](float done) { percent = static_cast<int>(done * 100); };

    // The export's own check reports whatever kept a volume from being baked.
    const std::future<void> baking = std::async(std::launch::async, [&] {
        Diagnostics toldLater;
        bakeTarget(current.baseSchema(), target, options, toldLater);
    });

    const bool isDone =
        waitWithProgress(tr("Baking the light that is out of date…"), [&](WaitProgress& progress) {
            progress = {percent, 100};
            return baking.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
        });
    stop.request_stop();
    return isDone;
}

fs::path ExportCommand::startOf(const std::string& start) const {
    const Document& current = host_.document();
    if (!start.empty()) {
        return (current.project().root / start).lexically_normal();
    }

    const fs::path main = current.project().root / current.project().mainOrDefault();
    std::error_code error;
    return current.project().hasFile && !current.file().empty() && fs::exists(main, error) ? main
                                                                                           : current.file();
}

bool ExportCommand::offerToSaveAllBut(const Document* start) {
    const auto anyIsUnsaved = [&, root = host_.document().project().root] {
        return std::ranges::any_of(host_.documents(), [&](const auto& other) {
            return other.get() != start && other->isModified() && other->project().root == root;
        });
    };
    if (!anyIsUnsaved()) {
        return true;
    }

    const auto answer =
        diorama::ask(window_, tr("Some scenes have unsaved changes. Save them first?"),
                     tr("An export takes its first scene as it is now, but other scenes and prefabs as they "
                        "were last saved."),
                     QMessageBox::SaveAll | QMessageBox::Ignore | QMessageBox::Cancel, QMessageBox::SaveAll);
    if (answer == QMessageBox::SaveAll) {
        host_.saver().saveAll();
    }
    return answer == QMessageBox::Ignore || !anyIsUnsaved();
}

} // namespace diorama
