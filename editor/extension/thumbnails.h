#pragma once

#include "assets/asset_cache.h"
#include "editor/extension/editor_feature.h"
#include "editor/model/throttle.h"
#include "engine/render/view.h"
#include "engine/schema/schema.h"
#include "serialization/game.h"

#include <QIcon>
#include <QObject>
#include <deque>

namespace diorama {

/// Pictures of a project's assets. They are made one at a time, as they are asked for.
class Thumbnails final : public QObject {
    Q_OBJECT

public:
    using Painter = std::function<QImage(const World&, const View&)>;

    Thumbnails(CurrentSource& source, const EditorFeature& features, Painter painter, QObject* parent);

    /// Those of the window that a widget is in, or null.
    static Thumbnails* around(const QWidget& widget);

    struct Thumbnail {
        /// Null if there is nothing to show.
        QIcon picture;

        /// If so, `remark` says why.
        bool hasFailed = false;
        QString remark;
        StampedFiles files;
    };

    bool hasPicturesOf(const AssetKind& kind) const {
        return std::ranges::count(types_, kind.name, &ThumbnailType::assetKind) > 0;
    }

    /// The last one that was made, or null. A new one is ordered if its files have changed.
    const Thumbnail* of(const std::string& path, const AssetKind& kind);

Q_SIGNALS:
    void made();

private:
    struct Order {
        std::string path;
        const ThumbnailType* type;
    };

    void followProject();
    void work();

    Result<QImage> render(const std::vector<Value>& entities);

    CurrentSource& source_;
    const std::vector<ThumbnailType>& types_;
    Painter painter_;
    const Schema schema_;
    std::shared_ptr<AssetStore> store_;

    /// For the order that is being worked on.
    std::optional<Game> game_;

    std::deque<Order> orders_;
    std::map<std::string, Thumbnail> made_;
    Throttle working_{15, [this] { work(); }};
};

} // namespace diorama
