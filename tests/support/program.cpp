#include "tests/support/program.h"

#include <QProcess>

namespace diorama {

QProcessEnvironment withoutDisplay() {
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "XDG_SESSION_TYPE", "QT_QPA_PLATFORM"}) {
        environment.remove(name);
    }
    return environment;
}

Outcome runProgram(const QString& program, const QStringList& arguments, const fs::path& folder,
                   const QProcessEnvironment& environment) {
    QProcess process;
    process.setWorkingDirectory(QString::fromStdString(folder.string()));
    process.setProcessEnvironment(environment);
    process.start(program, arguments);

    const bool finished = process.waitForFinished(120'000) && process.exitStatus() == QProcess::NormalExit;
    return {finished ? process.exitCode() : -1, process.readAllStandardOutput().toStdString(),
            process.readAllStandardError().toStdString()};
}

Outcome runDiorama(const QString& arguments, const fs::path& folder, const QProcessEnvironment& environment) {
    return runProgram(DIORAMA_PROGRAM_DIR "/diorama", arguments.split(' ', Qt::SkipEmptyParts), folder,
                      environment);
}

Outcome runDioramaEditor(const QStringList& arguments, const fs::path& folder,
                         const QProcessEnvironment& environment) {
    return runProgram(DIORAMA_PROGRAM_DIR "/diorama-editor", arguments, folder, environment);
}

} // namespace diorama
