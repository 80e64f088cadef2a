#include "editor/source/importing.h"

#include "assets/asset_cache.h"
#include "assets/importable.h"
#include "editor/source/waiting.h"
#include "editor/source/written_files.h"
#include "serialization/atomic_file.h"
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

void addUndoStep(EntitySource& source, const QString& label, const std::shared_ptr<WrittenFiles>& written,
                 Gesture gesture) {
    written->finish();
    if (!written->empty() && !source.isPlaying()) {
        source.submit({.label = label, .gesture = gesture, .fileOperations = {written}});
    }
}

} // namespace

Result<std::string> importFile(EntitySource& source, const fs::path& file, const std::string& folder,
                               Gesture gesture) {
    const fs::path root = source.world().assets().root();
    const auto written = std::make_shared<WrittenFiles>(source);
    const ImportOptions options{askToReplace, [&](const fs::path& each) { written->willWrite(each); }};

    QString remarks;
    Result<std::string> path = needsConverting(file)
                                   ? convertedApart(file, remarks).and_then([&](const std::string& glb) {
                                         return storeConverted(glb, file, root, folder, options);
                                     })
                                   : bringIntoProject(file, root, folder, options);

    addUndoStep(source, QObject::tr("Import %1").arg(pathToQt(file.filename())), written, gesture);

    if (!path) {
        Q_EMIT source.notice(toQt(path.error()));
    } else if (*path != pathInProject(root, file)) {
        Q_EMIT source.notice(QObject::tr("Imported as %1.  %2").arg(toQt(*path), remarks).trimmed());
    }
    return path;
}

Result<std::string> duplicateFile(EntitySource& source, const std::string& path, Gesture gesture) {
    const fs::path root = source.world().assets().root();
    const std::string ending =
        path.ends_with(kSceneSuffix) ? kSceneSuffix : fs::path(path).extension().string();
    std::string copy = path;
    std::error_code error;
    for (int number = 2; fs::exists(fs::symlink_status(root / copy, error)); ++number) {
        copy = fmt::format("{}_{}{}", path.substr(0, path.size() - ending.size()), number, ending);
    }

    const auto written = std::make_shared<WrittenFiles>(source);
    written->willWrite(root / copy);
    const Result<void> done = readFile(root / path).and_then([&](const std::string& bytes) {
        return writeAtomically(root / copy, bytes);
    });
    addUndoStep(source, QObject::tr("Duplicate %1").arg(toQt(path)), written, gesture);

    if (!done) {
        Q_EMIT source.notice(QObject::tr("%1 was not duplicated: %2").arg(toQt(path), toQt(done.error())));
    }
    return done.map([&] { return copy; });
}

} // namespace diorama
