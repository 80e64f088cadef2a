#include "editor/panels/assets/asset_model.h"

#include "assets/importable.h"
#include "editor/commands/asset_drop.h"
#include "editor/panels/assets/listing.h"
#include "editor/widgets/theme.h"

#include <QMimeData>
#include <QUrl>
#include <cstring>

namespace diorama {
namespace {

constexpr std::size_t kMostFilesSearched = 100'000;
constexpr std::size_t kMostMatches = 1000;

QString fileNameOf(const std::string& path) {
    return pathToQt(fs::path(path).filename());
}

} // namespace

AssetModel::AssetModel(CurrentSource& source, Thumbnails& thumbnails)
    : source_(source), thumbnails_(thumbnails) {
    const auto redraw = [this] {
        if (!entries_.empty()) {
            Q_EMIT dataChanged(index(0), index(rowCount() - 1), {Qt::DecorationRole});
        }
    };
    connect(&thumbnails_, &Thumbnails::made, this, redraw);
    connect(&watcher_, &QFileSystemWatcher::directoryChanged, this, [this] { refreshing_.request(); });
    connect(&source, &CurrentSource::reset, this, &AssetModel::followProject);
    followProject();
}

void AssetModel::setFolder(const std::string& folder) {
    folder_ = folder;
    refresh();
    Q_EMIT folderChanged();
}

void AssetModel::setSearch(const QString& words) {
    search_ = words.trimmed();
    refresh();
}

void AssetModel::setKind(const std::string& kind) {
    kind_ = kind;
    refresh();
}

void AssetModel::refresh() {
    if (std::error_code error; !folder_.empty() && !fs::is_directory(root_ / folder_, error)) {
        setFolder(fs::path(folder_).parent_path().generic_string());
        return;
    }

    if (const QStringList wanted{pathToQt(root_ / folder_)}; watcher_.directories() != wanted) {
        for (const QString& old : watcher_.directories()) {
            watcher_.removePath(old);
        }
        watcher_.addPaths(wanted);
    }

    if (std::vector<Entry> entries = search_.isEmpty() && kind_.empty() ? listFolder() : listMatches();
        entries != entries_) {
        beginResetModel();
        entries_ = std::move(entries);
        endResetModel();
    }
}

QModelIndex AssetModel::indexOf(const std::string& path) const {
    return index(static_cast<int>(std::ranges::find(entries_, path, &Entry::path) - entries_.begin()));
}

QVariant AssetModel::data(const QModelIndex& index, int role) const {
    const Entry& entry = entryAt(index);
    switch (role) {
    case Qt::DisplayRole:
        if (entry.kind == Entry::Kind::Up) {
            return tr("Up");
        }
        return isKnownByPicture(entry) ? toQt(assetStemOf(entry.path)) : fileNameOf(entry.path);
    case Qt::EditRole:
        return entry.kind == Entry::Kind::File ? toQt(assetStemOf(entry.path)) : fileNameOf(entry.path);
    case Qt::DecorationRole:
        return iconOf(entry);
    case Qt::ToolTipRole: {
        const Thumbnails::Thumbnail* thumbnail = thumbnailOf(entry);
        const QString text = toQt(entry.path) + (thumbnail != nullptr ? '\n' + thumbnail->remark : QString());
        return text.isEmpty() ? QVariant() : theme::plainTip(text);
    }
    default:
        return {};
    }
}

bool AssetModel::setData(const QModelIndex& index, const QVariant& value, int /*role*/) {
    const std::string path = entryAt(index).path;
    const QString ending = fileNameOf(path).mid(data(index, Qt::EditRole).toString().size());
    const QString typed = value.toString().trimmed();
    const QString name = typed.endsWith(ending) ? typed : typed + ending;

    if (name.startsWith('.') || name.contains('/') || name.contains('\\')) {
        Q_EMIT source_.notice(tr("A name cannot be empty, begin with a dot, or hold a slash."));
    } else if (!typed.isEmpty() && name != fileNameOf(path)) {
        Q_EMIT renameRequested(path, (fs::path(path).parent_path() / name.toStdString()).generic_string());
    }
    return true;
}

Qt::ItemFlags AssetModel::flags(const QModelIndex& index) const {
    const bool isOwn = index.isValid() && entryAt(index).kind != Entry::Kind::Up;
    return QAbstractListModel::flags(index) |
           (isOwn ? Qt::ItemIsEditable | Qt::ItemIsDragEnabled : Qt::NoItemFlags);
}

QMimeData* AssetModel::mimeData(const QModelIndexList& indexes) const {
    QList<QUrl> urls;
    for (const QModelIndex& index : indexes) {
        urls << QUrl::fromLocalFile(pathToQt(root_ / entryAt(index).path));
    }

    auto* data = new QMimeData;
    data->setUrls(urls);
    return data;
}

std::vector<AssetModel::Entry> AssetModel::listFolder() const {
    std::vector<Entry> entries;
    if (!folder_.empty()) {
        entries.push_back({Entry::Kind::Up, fs::path(folder_).parent_path().generic_string()});
    }

    // Qt would leave out, or misspell, a name that is not UTF-8, which then could not even be renamed.
    std::error_code error;
    for (const fs::directory_entry& file : fs::directory_iterator(root_ / folder_, error)) {
        if (const fs::path name = file.path().filename(); isWorthListing(file.path())) {
            entries.push_back({file.is_directory(error) ? Entry::Kind::Folder : Entry::Kind::File,
                               (fs::path(folder_) / name).generic_string()});
        }
    }

    std::ranges::sort(entries, {},
                      [](const Entry& entry) { return std::pair(entry.kind, toQt(entry.path).toLower()); });
    return entries;
}

std::vector<AssetModel::Entry> AssetModel::listMatches() const {
    const QStringList words = search_.split(' ', Qt::SkipEmptyParts);
    std::vector<Entry> entries;
    for (std::string& path : listFiles(root_, kMostFilesSearched)) {
        const AssetKind* kind = source_->world().schema().assetKindOf(path);
        const bool isOfKind = kind_.empty() || (kind != nullptr && kind->name == kind_);

        const bool matches = std::ranges::all_of(words, [text = toQt(path)](const QString& word) {
            return text.contains(word, Qt::CaseInsensitive);
        });
        if (entries.size() < kMostMatches && isOfKind && matches && isWorthListing(root_ / path)) {
            entries.push_back({Entry::Kind::File, std::move(path)});
        }
    }
    return entries;
}

bool AssetModel::isKnownByPicture(const Entry& entry) const {
    const AssetKind* kind =
        entry.kind == Entry::Kind::File ? source_->world().schema().assetKindOf(entry.path) : nullptr;
    return kind != nullptr && (kind->use == AssetKind::Use::Place || kind->component);
}

const Thumbnails::Thumbnail* AssetModel::thumbnailOf(const Entry& entry) const {
    const AssetKind* kind = entry.kind == Entry::Kind::File && !needsConverting(entry.path)
                                ? assetKindOf(source_->world(), entry.path)
                                : nullptr;
    return kind != nullptr ? thumbnails_.of(entry.path, *kind) : nullptr;
}

QIcon AssetModel::iconOf(const Entry& entry) const {
    if (entry.kind != Entry::Kind::File) {
        return theme::icon(entry.kind == Entry::Kind::Up ? "folder-up" : "folder");
    }
    if (const Thumbnails::Thumbnail* thumbnail = thumbnailOf(entry);
        thumbnail != nullptr && (thumbnail->hasFailed || !thumbnail->picture.isNull())) {
        return thumbnail->hasFailed ? theme::icon(Severity::Error) : thumbnail->picture;
    }

    const AssetKind* kind = assetKindOf(source_->world(), entry.path);
    const QIcon own = kind != nullptr ? theme::icon(toQt(kind->name)) : QIcon();
    return own.isNull() ? theme::icon("file") : own;
}

void AssetModel::followProject() {
    const AssetCache& assets = source_->world().assets();

    if (std::exchange(root_, assets.root()) != assets.root()) {
        setFolder({});
    }
}

void AssetModel::refreshUnlessBusy() {
    isHoldingStill_ = isBusy_ && isBusy_();
    if (isHoldingStill_) {
        refreshing_.request();
    } else {
        refresh();
    }
}

} // namespace diorama
