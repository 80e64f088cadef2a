#include "editor/project/import/importing.h"

#include "assets/asset_cache.h"
#include "editor/project/import/import_dialogs.h"
#include "editor/project/import/waiting.h"
#include "editor/project/import/written_files.h"
#include "serialization/atomic_file.h"

#include <QTemporaryDir>

namespace diorama {
namespace {

bool hasModelsWithoutUnits(const fs::path& folder) {
    constexpr std::size_t kMostFilesLookedAt = 100'000;
    return !std::ranges::all_of(listFiles(folder, kMostFilesLookedAt), saysItsUnits);
}

void addUndoStep(EntitySource& source, const QString& label, const std::shared_ptr<WrittenFiles>& written,
                 Gesture gesture) {
    written->finish();
    if (!written->empty() && !source.isPlaying()) {
        source.submit({.label = label, .gesture = gesture, .fileOperations = {written}});
    }
}

} // namespace

Result<std::string> Importer::import(const fs::path& file, const std::string& folder) {
    const fs::path root = source_.world().assets().root();
    const auto written = std::make_shared<WrittenFiles>(source_);
    const ImportOptions options{askToReplace, [&](const fs::path& each) { written->willWrite(each); }};
    report_ = {};

    std::error_code error;
    const bool isFolder = fs::is_directory(file, error);
    Result<std::string> path = isFolder                ? importFolder(file, folder, options)
                               : needsConverting(file) ? convertModel(file, folder, options)
                                                       : bringIntoProject(file, root, folder, options);
    if (!path) {
        written->takeBack();
        Q_EMIT source_.notice(toQt(path.error()));
        return path;
    }

    addUndoStep(source_, QObject::tr("Import %1").arg(pathToQt(file.filename())), written, gesture_);
    if (isFolder) {
        Q_EMIT source_.notice(report_.summary);
    } else if (*path != pathInProject(root, file)) {
        Q_EMIT source_.notice(
            QObject::tr("Imported as %1.  %2").arg(toQt(*path), report_.details.simplified()).trimmed());
    }
    if (isFolder && !report_.details.isEmpty()) {
        showImportSummary(report_.summary, report_.details);
    }
    return path;
}

Result<std::string> Importer::convertModel(const fs::path& file, const std::string& folder,
                                           const ImportOptions& options) {
    const QTemporaryDir scratch;
    const fs::path output = scratch.filePath("model.glb").toStdString();

    return (saysItsUnits(file) ? ImportUnits() : unitsOf(file))
        .and_then([&](const ImportUnits& units) { return runImport(file, output, units); })
        .and_then([&](const ImportReport& report) {
            report_ = report;
            return readFile(output).map_error(
                [&](const std::string&) { return report.details.simplified().toStdString(); });
        })
        .and_then([&](const std::string& glb) {
            return storeConverted(glb, file, source_.world().assets().root(), folder, options);
        });
}

Result<std::string> Importer::importFolder(const fs::path& from, const std::string& folder,
                                           const ImportOptions& options) {
    // It is made ready outside the project, which a cancelled import then never touches.
    const QTemporaryDir scratch;
    const fs::path ready = scratch.path().toStdString();
    const Result<ImportReport> report =
        (hasModelsWithoutUnits(from) ? unitsOf(from) : ImportUnits()).and_then([&](const ImportUnits& units) {
            return runImport(from, ready, units);
        });
    if (!report) {
        return tl::unexpected(report.error());
    }

    report_ = *report;
    const std::size_t count = listFiles(ready, SIZE_MAX).size();
    if (count == 0) {
        if (!report_.details.isEmpty()) {
            showImportSummary(report_.summary, report_.details);
        }
        return failure("'{}' has nothing that can be imported", from.string());
    }

    Result<std::string> path = failure("the import was cancelled");
    runCancellably(QObject::tr("Copying %1…").arg(pathToQt(from.filename())), [&](const Progress& progress) {
        std::size_t done = 0;
        const auto willWrite = [&](const fs::path& file) {
            progress.tellNow(done++, count);
            options.willWrite(file);
        };
        path = bringFolderIntoProject(ready, from.filename().string(), source_.world().assets().root(),
                                      folder, {options.mayReplace, willWrite});
    });
    return path;
}

Result<ImportUnits> Importer::unitsOf(const fs::path& subject) {
    if (!units_) {
        const std::optional<ImportUnits> answer = askForUnits(pathToQt(subject.filename()));
        units_ = answer ? Result<ImportUnits>(*answer) : failure("the import was cancelled");
    }
    return *units_;
}

Result<std::string> duplicateFile(EntitySource& source, const std::string& path, Gesture gesture) {
    const fs::path root = source.world().assets().root();
    const std::string ending = fs::path(path).filename().string().substr(assetStemOf(path).size());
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
