#include "editor/scripting/script_runner.h"

#include "editor/model/text.h"
#include "editor/project/gltf_export_command.h"
#include "serialization/atomic_file.h"

#include <QApplication>
#include <QBuffer>
#include <QFileDialog>
#include <QTimer>

namespace diorama {
namespace {

/// Runs what is queued, and what panels have put off for a moment. Keys and clicks wait for the script's end.
void catchUp(int milliseconds) {
    QEventLoop loop;
    QTimer::singleShot(milliseconds, &loop, &QEventLoop::quit);
    loop.exec(QEventLoop::ExcludeUserInputEvents);
}

} // namespace

bool ScriptRunner::run(const fs::path& file, bool quits) {
    std::set<const Document*> withUsersWork;
    for (const std::unique_ptr<Document>& document : host_.documents()) {
        if (document->isModified()) {
            withUsersWork.insert(document.get());
        }
    }

    playIsUsers_ = play_.isPlaying();
    play_.setHeld(true);
    host_.document().setWaitsForAssets(true);
    ScriptOutcome outcome;
    withProgress([&] { outcome = runEditorScript(file, *this); });
    for (const std::unique_ptr<Document>& document : host_.documents()) {
        document->setWaitsForAssets(false);
    }
    play_.setHeld(false);

    if (outcome.fault) {
        Q_EMIT reported(*outcome.fault);
    }
    if (outcome.wantsToQuit || (quits && !outcome.fault)) {
        // A script may drop its own changes. Any other work stays in its journal, for the next start to
        // offer.
        for (const std::unique_ptr<Document>& document : host_.documents()) {
            if (!withUsersWork.contains(document.get())) {
                if (document->isModified() && !outcome.wantsToQuit) {
                    Q_EMIT reported({.severity = Severity::Warning,
                                     .file = file.string(),
                                     .message = fmt::format("its changes to {} were not saved",
                                                            document->title().toStdString()),
                                     .fix = "end it with editor.save(), or with editor.quit() to drop them"});
                }
                document->journal().discard();
            }
        }
        QApplication::exit(0);
    }
    return !outcome.fault;
}

void ScriptRunner::withProgress(const std::function<void()>& work) {
    sinceLastLook_.start();
    work();
    progress_.reset();
}

Result<void> ScriptRunner::checkMayLeaveScene() const {
    return play_.isPlaying() ? failure("stop the game first") : Result<void>();
}

Result<void> ScriptRunner::open(const fs::path& target) {
    return checkMayLeaveScene().and_then([&]() -> Result<void> {
        Diagnostics problems;
        std::unique_ptr<Document> document = host_.read(target, problems);
        if (!document) {
            return failure("{}", problems.empty() ? "opening was cancelled" : problems.front().text());
        }

        host_.adopt(std::move(document), {});
        host_.document().setWaitsForAssets(true);
        return {};
    });
}

Result<void> ScriptRunner::newScene() {
    return checkMayLeaveScene().and_then([&] {
        host_.newScene();
        Document& document = host_.document();
        document.setWaitsForAssets(true);

        Change emptying{tr("Empty the Scene")};
        for (const std::string& id : document.scene().childrenOf({})) {
            emptying.edits.emplace_back(RemoveEntity{id});
        }
        return document.submit(std::move(emptying));
    });
}

void ScriptRunner::askToRun() {
    const QString file = QFileDialog::getOpenFileName(&window_, tr("Run Editor Script"), host_.startFolder(),
                                                      tr("Lua scripts (*.lua)"));
    if (!file.isEmpty() && run(file.toStdString())) {
        Q_EMIT host_.source().notice(tr("Ran %1").arg(file));
    }
}

Result<void> ScriptRunner::save(const fs::path& file) {
    const Document& document = host_.document();
    if (!file.empty()) {
        std::error_code reportedBySaving;
        fs::create_directories(file.parent_path(), reportedBySaving);
        return host_.saver().saveTo(file);
    }

    if (document.file().empty()) {
        return failure("the scene has no file yet, so give editor.save a path");
    }
    if (document.changedOnDisk()) {
        return failure("another program has changed the file; give editor.save its path to overwrite it");
    }
    return host_.saver().saveTo(document.file());
}

Result<void> ScriptRunner::exportTo(const fs::path& folder, const std::string& start) {
    if (extensionOf(folder) == ".glb") {
        return start.empty() ? GltfExportCommand(host_, window_).exportTo(folder)
                             : failure("a .glb file is made of the open scene, so name no other");
    }
    if (const Document& document = host_.document();
        document.isModified() && exporter_.startOf(start) != document.file()) {
        return failure("the game starts with another scene, and takes this one from its file; save it first");
    }

    const Diagnostics errors = exporter_.exportTo(folder, start);
    return errors.empty() ? Result<void>() : failure("the scene was not exported: {}", errors.front().text());
}

void ScriptRunner::stop() {
    play_.stop(playIsUsers_ ? PlayControls::Changes::Offer : PlayControls::Changes::Discard);
    playIsUsers_ = play_.isPlaying();
}

bool ScriptRunner::mayGoOn() {
    constexpr int kQuietMilliseconds = 1500;
    constexpr int kMillisecondsBetweenLooks = 50;

    if (!progress_ && sinceLastLook_.elapsed() > kQuietMilliseconds) {
        progress_ = std::make_unique<QProgressDialog>(tr("An editor script is running."), tr("&Stop"), 0, 0,
                                                      &window_);
        progress_->setWindowTitle(tr("Editor Script"));
        progress_->setWindowModality(Qt::ApplicationModal);
        progress_->show();
    }

    if (progress_ && progress_->isVisible() && sinceLastLook_.elapsed() > kMillisecondsBetweenLooks) {
        QApplication::processEvents();
        sinceLastLook_.start();
    }
    return !progress_ || progress_->isVisible();
}

void ScriptRunner::waitOneFrame() {
    play_.step();
    catchUp(0);
}

Result<void> ScriptRunner::screenshot(const fs::path& file) {
    if (!window_.isVisible()) {
        return failure("there is no window to take a picture of; leave out --headless");
    }

    constexpr int kLongestPanelDelay = 200;
    catchUp(kLongestPanelDelay);

    QBuffer png;
    window_.grab().save(&png, "PNG");
    return writeAtomically(file, png.data().toStdString());
}

void ScriptRunner::print(std::string_view text, const Diagnostic& place) {
    Q_EMIT printed(toQt(text), place);
}

} // namespace diorama
