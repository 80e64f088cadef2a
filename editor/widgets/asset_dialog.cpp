#include "editor/widgets/asset_dialog.h"

#include <QFileDialog>

namespace diorama {

fs::path askForAsset(QWidget* parent, const AssetKind& kind, const fs::path& startFolder) {
    const QString name = QString::fromStdString(kind.name);
    const std::string filter = fmt::format("{} (*{})", kind.folder, fmt::join(kind.extensions, " *"));

    // An unsaved scene's folder is an empty, temporary one.
    std::error_code error;
    const fs::path start = fs::is_empty(startFolder, error) ? fs::current_path(error) : startFolder;

    return QFileDialog::getOpenFileName(parent, QFileDialog::tr("Choose a %1").arg(name),
                                        QString::fromStdString(start.string()),
                                        QString::fromStdString(filter))
        .toStdString();
}

} // namespace diorama
