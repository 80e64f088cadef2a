#include "editor/project/rewind/replay_commands.h"

#include "editor/model/text.h"
#include "editor/project/rewind/test_dialog.h"
#include <QFileDialog>

namespace diorama {

namespace {

void playPlan(DocumentHost& host, PlayControls& play, const fs::path& scene, PlayPlan plan) {
    if (play.stop(PlayControls::Changes::Offer) && host.openFile(scene)) {
        play.start(std::move(plan)).or_else([&](const std::string& cause) {
            Q_EMIT host.source().notice(toQt(cause));
        });
    }
}

} // namespace

void openRecording(DocumentHost& host, PlayControls& play, QWidget& window) {
    const QString file =
        QFileDialog::getOpenFileName(&window, QObject::tr("Open a Recording"), host.startFolder());
    if (file.isEmpty()) {
        return;
    }

    const Project project = host.document().project();
    Diagnostics problems;
    std::optional<Recording> recording = readRecording(file.toStdString(), problems);
    if (recording) {
        checkIsOf(*recording, project).or_else([&](const std::string& cause) {
            problems.push_back({.file = file.toStdString(), .message = cause});
        });
    }
    if (!recording || hasErrors(problems)) {
        Q_EMIT play.reported(problems.back());
        return;
    }

    const std::optional<std::string> changes = changesSince(*recording, project);
    const fs::path scene = project.root / recording->scene;
    playPlan(host, play, scene, {.replay = std::move(recording), .usesStorage = false});
    if (changes) {
        Q_EMIT play.reported(
            {.severity = Severity::Warning, .file = file.toStdString(), .message = *changes});
    }
}

void runProjectTests(DocumentHost& host, PlayControls& play, QWidget& window) {
    Diagnostics problems;
    const std::optional<Target> target = resolveTarget(host.document().project().root, problems);
    std::vector<TestName> tests =
        target ? findTests(play.schema(), *target, problems) : std::vector<TestName>();
    if (const auto error = std::ranges::find(problems, Severity::Error, &Diagnostic::severity);
        error != problems.end()) {
        Q_EMIT play.reported(*error);
    } else if (tests.empty()) {
        Q_EMIT host.source().notice(
            QObject::tr("This project has no tests. Write them in tests/NAME.test.lua."));
    } else if (const std::optional<TestName> chosen =
                   showTestResults(window, play.schema(), *target, std::move(tests))) {
        playPlan(host, play, target->scene, {.test = chosen, .usesStorage = false});
    }
}

} // namespace diorama
