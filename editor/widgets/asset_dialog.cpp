#include "editor/widgets/asset_dialog.h"
#include "editor/widgets/theme.h"

#include <QFileDialog>

#include <fmt/ranges.h>

namespace diorama {

fs::path askForAsset(QWidget* parent, const AssetKind& kind, const fs::path& startFolder) {
    const QString name = QString::fromStdString(kind.name);
    std::vector<std::string> extensions = kind.extensions;
    std::ranges::copy(kind.importable, std::back_inserter(extensions));
    const std::string filter = fmt::format("{} (*{})", kind.folder, fmt::join(extensions, " *"));

    // An unsaved scene's folder is an empty, temporary one.
    std::error_code error;
    const fs::path start = fs::is_empty(startFolder, error) ? fs::current_path(error) : startFolder;

    return QFileDialog::getOpenFileName(parent, QFileDialog::tr("Choose a %1").arg(name),
                                        QString::fromStdString(start.string()),
                                        QString::fromStdString(filter))
        .toStdString();
}

Chooser::Search searchAssets(AssetCache& assets, const AssetKind& kind) {
    assets.rescan();
    std::vector<std::string> paths = kind.builtins;
    std::ranges::move(assets.filesWith(kind.extensions), std::back_inserter(paths));

    return [paths, icon = theme::icon(QString::fromStdString(kind.name))](const QString& words) {
        std::vector<Choice> choices;
        for (const std::string& path : paths) {
            const QString title = QString::fromStdString(path);
            if (choices.size() < kMostChoices && title.contains(words, Qt::CaseInsensitive)) {
                choices.push_back({.key = path, .title = title, .icon = icon});
            }
        }
        return choices;
    };
}

} // namespace diorama
