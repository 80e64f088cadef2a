#include "editor/project/import/import_process.h"

#include "editor/model/text.h"
#include "editor/project/import/waiting.h"
#include <QCoreApplication>
#include <QProcess>
#include <QRegularExpression>
#include <QStandardPaths>

namespace diorama {

Result<ImportReport> runImport(const fs::path& source, const fs::path& output, const ImportUnits& units) {
    QString program = QStandardPaths::findExecutable("diorama", {QCoreApplication::applicationDirPath()});
    if (program.isEmpty()) {
        program = QStandardPaths::findExecutable("diorama");
    }
    if (program.isEmpty()) {
        return failure("importing '{}' needs the program 'diorama', which was not found", source.string());
    }

    // From there, its messages name files as briefly as they can.
    QProcess process;
    process.setWorkingDirectory(pathToQt(fs::absolute(source).parent_path()));
    process.start(program,
                  {"import", "--progress", "--scale", QString::number(units.scale), "--up",
                   units.isZUp ? "z" : "y", "-o", pathToQt(output), "--", pathToQt(source.filename())});

    ImportReport report;
    const QRegularExpression progressLine(R"(^(\d+)/(\d+) )");
    const auto follow = [&](WaitProgress& progress) {
        const bool hasEnded = process.state() == QProcess::NotRunning || process.waitForFinished(1);
        while (process.canReadLine()) {
            report.summary = QString(process.readLine()).trimmed();
            if (const QRegularExpressionMatch match = progressLine.match(report.summary); match.hasMatch()) {
                progress = {match.captured(1).toInt() - 1, match.captured(2).toInt()};
            }
        }
        return hasEnded;
    };

    if (!waitWithProgress(QObject::tr("Importing %1…").arg(pathToQt(source.filename())), follow)) {
        process.kill();
        process.waitForFinished();
        return failure("the import was cancelled");
    }

    report.details = QString(process.readAllStandardError()).trimmed();
    if (process.exitStatus() == QProcess::CrashExit) {
        return failure("the import of '{}' was stopped before its end", source.string());
    }
    return report;
}

} // namespace diorama
