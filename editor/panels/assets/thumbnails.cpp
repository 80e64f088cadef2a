#include "editor/panels/assets/thumbnails.h"

#include "editor/model/text.h"
#include "engine/builtin_schema.h"
#include "engine/render/cameras.h"
#include "engine/world/spawn.h"

#include "assets/asset_store.h"
#include <QPainter>

namespace diorama {
namespace {

constexpr int kThumbnailSide = 128;

/// Scrolling orders more than anyone waits for, so the oldest orders are forgotten.
constexpr std::size_t kMostOrders = 200;

QIcon framed(const QImage& image) {
    QPixmap tile(kThumbnailSide, kThumbnailSide);
    tile.fill(Qt::transparent);

    QPainter painter(&tile);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);

    const QImage fitted =
        image.scaled(tile.size(), Qt::KeepAspectRatio,
                     image.width() < kThumbnailSide ? Qt::FastTransformation : Qt::SmoothTransformation);
    painter.translate(QPoint(kThumbnailSide - fitted.width(), kThumbnailSide - fitted.height()) / 2);
    painter.setBrush(fitted);
    painter.drawRoundedRect(fitted.rect(), 8, 8);
    painter.end();

    QIcon icon(tile);
    icon.addPixmap(tile, QIcon::Selected);
    return icon;
}

} // namespace

Thumbnails::Thumbnails(const EditorFeature& features, Painter painter)
    : types_(features.thumbnails), painter_(std::move(painter)), schema_(builtinSchema()) {}

void Thumbnails::setProject(const std::shared_ptr<AssetStore>& store) {
    if (std::exchange(store_, store) != store) {
        assets_.reset();
        orders_.clear();
        made_.clear();
    }
}

const Thumbnails::Thumbnail* Thumbnails::of(const std::string& path, const AssetKind& kind) {
    const auto known = made_.find(path);

    const auto types = types_ | std::views::reverse;
    const auto type = std::ranges::find(types, kind.name, &ThumbnailType::assetKind);

    if (type != types.end() && (known == made_.end() || anyHasChanged(known->second.files)) &&
        std::ranges::count(orders_, path, &Order::path) == 0) {
        if (orders_.size() == kMostOrders) {
            orders_.erase(orders_.begin() + 1);
        }
        orders_.push_back({path, &*type});
        working_.request();
    }
    return known != made_.end() ? &known->second : nullptr;
}

void Thumbnails::work() {
    if (orders_.empty()) {
        return;
    }
    working_.request();

    if (!assets_) {
        assets_.emplace(store_).setWaits(false);
        assets_->rescan();
    }

    assets_->takeChanges();
    Thumbnail thumbnail;
    const ThumbnailRequest request{orders_.front().path, *assets_, std::bind_front(&Thumbnails::render, this),
                                   thumbnail.remark};
    const Result<QImage> picture =
        assets_->loadingCount() == 0 ? orders_.front().type->make(request) : QImage();
    if (assets_->loadingCount() > 0) {
        return;
    }

    thumbnail.picture = picture && !picture->isNull() ? framed(*picture) : QIcon();
    thumbnail.remark = picture ? thumbnail.remark : toQt(picture.error());
    for (const fs::path& file : assets_->files()) {
        thumbnail.files.emplace_back(file, stampOf(file));
    }

    made_[orders_.front().path] = std::move(thumbnail);
    orders_.pop_front();
    assets_.reset();
    store_->releaseUnused();
    Q_EMIT made();
}

QImage Thumbnails::render(const std::vector<Value>& entities) {
    World world(schema_, *assets_, {.policies = Names{"render", "environment"}}, {.plays = false});
    for (const Value& entity : entities) {
        createEntity(world, entity);
    }

    View view = world.system<Cameras>()->views(glm::ivec2(kThumbnailSide)).front();
    view.background = Color{{0.25f, 0.27f, 0.31f, 1}};
    return painter_(world, view);
}

} // namespace diorama
