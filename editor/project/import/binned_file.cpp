#include "editor/project/import/binned_file.h"

#include "editor/model/text.h"

#include <QDir>
#include <QFile>
#include <QStandardPaths>

namespace diorama {

Result<std::shared_ptr<FileOperation>> BinnedFile::moveToBin(const fs::path& file) {
    const auto binned = std::make_shared<BinnedFile>(file);
    return binned->redo().map([&] { return std::shared_ptr<FileOperation>(binned); });
}

Result<void> BinnedFile::undo() {
    std::error_code error;
    if (fs::exists(fs::symlink_status(file_, error))) {
        return failure("{} stays in the bin, because another file has its name now.",
                       file_.filename().string());
    }

    fs::create_directories(file_.parent_path(), error);
    fs::rename(inBin_, file_, error);
    if (error) {
        return failure("{} cannot be taken out of the bin: {}", file_.filename().string(), error.message());
    }

    // The bin's record of where it came from, as freedesktop.org lays it out.
    fs::remove(inBin_.parent_path().parent_path() / "info" / (inBin_.filename().string() + ".trashinfo"),
               error);
    return {};
}

Result<void> BinnedFile::redo() {
    // Without this folder, Qt would make a bin in the current one.
    QDir().mkpath(QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation));

    QFile file(pathToQt(file_));
    if (!file.moveToTrash()) {
        return failure("{} cannot be moved to the bin: {}", file_.filename().string(),
                       file.errorString().toStdString());
    }
    inBin_ = file.fileName().toStdString();
    return {};
}

} // namespace diorama
