#include "editor/project/export_command.h"

#include "editor/project/export_dialog.h"
#include "editor/project/import/waiting.h"
#include "editor/widgets/questions.h"
#include "engine/world/scope_exit.h"
#include "serialization/bake/project_bakes.h"

#include <QDesktopServices>
#include <future>

namespace diorama {

void ExportCommand::ask() {
    const Document& current = host_.document();
    const fs::path root = current.project().root;
    const fs::path main = startOf({});

    const std::optional<ExportAnswer> answer =
        askHowToExport(window_, {.linuxFolder = folderFor(Platform::Linux),
                                 .webFolder = folderFor(Platform::Web),
                                 .mainScene = main != current.file() ? pathToQt(main.filename()) : QString(),
                                 .openScene = current.title(),
                                 .isInProject = current.project().hasFile});
    if (!answer) {
        return;
    }

    const bool isForWeb = answer->platform == Platform::Web;
    const Result<Player> player = findPlayer(answer->platform);
    if (isForWeb && !player) {
        showErrors(window_, tr("The game was not exported."), {{.message = player.error()}});
        return;
    }

    const fs::path start = answer->startsWithOpenScene ? current.file() : main;
    if (!offerToSaveAllBut(start == current.file() ? &current : host_.documentOf(start))) {
        return;
    }

    lastFolders_[{root, answer->platform}] = answer->folder;
    const Diagnostics errors =
        exportTo(answer->folder.toStdString(), start.empty() ? "" : pathInProject(root, start),
                 player.value_or(Player()), answer->usedOnly);
    if (!errors.empty()) {
        showErrors(window_, tr("The game was not exported."), errors);
        return;
    }

    QString done = tr("Exported to %1, with no player: this editor has none.");
    if (player) {
        done = isForWeb ? tr("Exported. To share it, put the files of %1 on a web host.")
                        : tr("Exported. To play it, double-click diorama-player in %1.");
    }
    Q_EMIT host_.source().notice(
        done.arg(answer->folder) +
        (leftOutCount_ > 0 ? " " + tr("The Console says what was left out.") : QString()));
}

void ExportCommand::playInBrowser() {
    const QString headline = tr("The game cannot be played in a browser.");
    Result<Player> player = findPlayer(Platform::Web);
    if (player && !server_) {
        player = SiteServer::start().map([&](std::unique_ptr<SiteServer> server) {
            server_ = std::move(server);
            return *player;
        });
    }
    if (!player) {
        showErrors(window_, headline, {{.message = player.error()}});
        return;
    }

    const Document& current = host_.document();
    if (!offerToSaveAllBut(&current)) {
        return;
    }
    if (const Diagnostics errors = write(server_->folder(), current.file(), *player, {}); !errors.empty()) {
        showErrors(window_, headline, errors);
        return;
    }

    // The Console keeps the address, for another browser or for a desktop that opens none.
    Q_EMIT served(tr("The game is at %1 until the editor closes.").arg(server_->address().toString()));
    if (!QDesktopServices::openUrl(server_->address())) {
        Q_EMIT host_.source().notice(tr("No browser could be started. The Console has the game's address."));
    }
}

Diagnostics ExportCommand::exportTo(const fs::path& folder, const std::string& start, const Player& player,
                                    bool usedOnly) {
    std::vector<LeftOut> leftOut;
    Diagnostics errors = write(folder, startOf(start), player,
                               {usedOnly, [&](const LeftOut& each) { leftOut.push_back(each); }});
    leftOutCount_ = leftOut.size();
    if (!errors.empty()) {
        return errors;
    }

    for (const std::string& line : describeLeftOut(leftOut)) {
        Q_EMIT reported({.severity = Severity::Warning, .message = "left out of the export: " + line});
    }
    return errors;
}

Diagnostics ExportCommand::write(const fs::path& folder, const fs::path& scene, const Player& player,
                                 ExportOptions options) {
    const Document& current = host_.document();
    const Document* open = scene == current.file() ? &current : host_.documentOf(scene);
    if (player.platform == Platform::Web) {
        options.checkFiles = std::bind_front(webCheck_, current.project().root);
    }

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
    return errors;
}

QString ExportCommand::folderFor(Platform platform) const {
    const fs::path root = host_.document().project().root;
    if (const auto last = lastFolders_.find({root, platform}); last != lastFolders_.end()) {
        return last->second;
    }

    // On Linux, the folder's name is the title of the game's window.
    return pathToQt(root / "export" / root.filename()) + (platform == Platform::Web ? "-web" : "");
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
