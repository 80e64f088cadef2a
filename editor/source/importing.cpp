#include "editor/source/importing.h"

#include "assets/asset_cache.h"
#include "assets/importable.h"
#include "editor/source/waiting.h"
#include "serialization/project_files.h"

#include <QApplication>
#include <QMessageBox>
#include <QProcess>
#include <QPushButton>
#include <QStandardPaths>
#include <QTemporaryDir>

namespace diorama {
namespace {

/// The command line does the converting, so that a file which crashes Assimp takes no unsaved work with it.
Result<std::string> convertedApart(const fs::path& file, QString& remarks) {
    QString program = QStandardPaths::findExecutable("diorama", {QCoreApplication::applicationDirPath()});
    program = program.isEmpty() ? QStandardPaths::findExecutable("diorama") : program;
    if (program.isEmpty()) {
        return failure("converting '{}' needs the program 'diorama', which was not found", file.string());
    }

    const QTemporaryDir scratch;
    const QString output = scratch.filePath("model.glb");
    QProcess converter;
    converter.start(program, {"import", pathToQt(fs::absolute(file)), "-o", output});

    const auto hasEnded = [&] {
        return converter.state() == QProcess::NotRunning || converter.waitForFinished(1);
    };
    if (!waitUntil(QObject::tr("Converting %1…").arg(pathToQt(file.filename())), hasEnded)) {
        converter.kill();
        converter.waitForFinished();
        return failure("the import was cancelled");
    }

    remarks = QString(converter.readAllStandardError()).simplified();
    return readFile(output.toStdString()).map_error([&](const std::string&) {
        return remarks.isEmpty() ? fmt::format("'{}' is damaged, and cannot be converted", file.string())
                                 : remarks.toStdString();
    });
}

bool askToReplace(const std::string& path) {
    QMessageBox box(
        QMessageBox::Question, QObject::tr("Diorama"),
        QObject::tr("The project has a different %1. Replace it, wherever it is used?").arg(toQt(path)), {},
        QApplication::activeWindow());
    box.setTextFormat(Qt::PlainText);
    const QPushButton* replace = box.addButton(QObject::tr("&Replace"), QMessageBox::DestructiveRole);
    box.setDefaultButton(box.addButton(QObject::tr("&Keep Both"), QMessageBox::RejectRole));
    box.exec();
    return box.clickedButton() == replace;
}

} // namespace

Result<std::string> importFile(EntitySource& source, const fs::path& file, const std::string& folder) {
    const fs::path root = source.world().assets().root();
    QString remarks;
    Result<std::string> path = needsConverting(file)
                                   ? convertedApart(file, remarks).and_then([&](const std::string& glb) {
                                         return storeConverted(glb, file, root, folder, askToReplace);
                                     })
                                   : bringIntoProject(file, root, folder, askToReplace);

    if (!path) {
        Q_EMIT source.notice(toQt(path.error()));
    } else if (*path != pathInProject(root, file)) {
        Q_EMIT source.notice(QObject::tr("Imported as %1.  %2").arg(toQt(*path), remarks).trimmed());
    }
    return path;
}

} // namespace diorama
