#include "editor/widgets/asset_dialog.h"

#include <QFileDialog>

namespace diorama {

fs::path askForAsset(QWidget* parent, const AssetKind& kind, const fs::path& startFolder) {
    const QString name = QString::fromStdString(kind.name);
    const std::string filter = fmt::format("{} (*{})", kind.folder, fmt::join(kind.extensions, " *"));

    return QFileDialog::getOpenFileName(parent, QFileDialog::tr("Choose a %1").arg(name),
                                        QString::fromStdString(startFolder.string()),
                                        QString::fromStdString(filter))
        .toStdString();
}

} // namespace diorama
