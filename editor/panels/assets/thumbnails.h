#pragma once

#include "assets/asset_cache.h"
#include "editor/model/throttle.h"
#include "engine/render/view.h"
#include "engine/schema/schema.h"

#include <QIcon>
#include <QObject>

#include "editor/extension/editor_feature.h"
#include <deque>

namespace diorama {

/// Pictures of a project's assets. They are made one at a time, as they are asked for.
class Thumbnails final : public QObject {
    Q_OBJECT

public:
    using Painter = std::function<QImage(const World&, const View&)>;

    Thumbnails(const EditorFeature& features, Painter painter);

    void setProject(const std::shared_ptr<AssetStore>& store);

    struct Thumbnail {
        /// Null if the file cannot be loaded, and then `remark` says why.
        QIcon picture;
        QString remark;
        StampedFiles files;
    };

    /// The last one that was made, or null. A new one is ordered if its files have changed.
    const Thumbnail* of(const std::string& path, const AssetKind& kind);

Q_SIGNALS:
    void made();

private:
    struct Order {
        std::string path;
        const ThumbnailType* type;
    };

    void work();

    QImage render(const std::vector<Value>& entities);

    const std::vector<ThumbnailType>& types_;
    Painter painter_;
    const Schema schema_;
    std::shared_ptr<AssetStore> store_;

    /// Those of the order that is being worked on.
    std::optional<AssetCache> assets_;

    std::deque<Order> orders_;
    std::map<std::string, Thumbnail> made_;
    Throttle working_{15, [this] { work(); }};
};

} // namespace diorama
