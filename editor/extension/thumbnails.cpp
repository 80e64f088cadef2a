#include "editor/extension/thumbnails.h"

#include "assets/asset_store.h"
#include "editor/model/text.h"
#include "engine/builtin_schema.h"
#include "engine/render/cameras.h"
#include "engine/spatial/spatial_index.h"
#include "engine/world/spawn.h"

#include <QGuiApplication>
#include <QPainter>
#include <QWidget>

namespace diorama {
namespace {

constexpr std::size_t kMostPictured = 2000;

/// Scrolling orders more than anyone waits for, so the oldest orders are forgotten.
constexpr std::size_t kMostOrders = 200;

/// In pixels. The inspector shows a thumbnail 128 logical pixels wide.
int thumbnailSide() {
    return qGuiApp->devicePixelRatio() > 1 ? 256 : 128;
}

QIcon framed(const QImage& image) {
    const int side = thumbnailSide();
    QPixmap tile(side, side);
    tile.fill(Qt::transparent);

    QPainter painter(&tile);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);

    const QImage fitted =
        image.scaled(tile.size(), Qt::KeepAspectRatio,
                     image.width() < side ? Qt::FastTransformation : Qt::SmoothTransformation);
    painter.translate(QPoint(side - fitted.width(), side - fitted.height()) / 2);
    painter.setBrush(fitted);
    painter.drawRoundedRect(fitted.rect(), side / 16.0, side / 16.0);
    painter.end();

    QIcon icon(tile);
    icon.addPixmap(tile, QIcon::Selected);
    return icon;
}

} // namespace

Thumbnails::Thumbnails(CurrentSource& source, const EditorFeature& features, Painter painter, QObject* parent)
    : QObject(parent), source_(source), types_(features.thumbnails), painter_(std::move(painter)),
      schema_(builtinSchema()) {
    connect(&source, &CurrentSource::reset, this, &Thumbnails::followProject);
    followProject();
}

Thumbnails* Thumbnails::around(const QWidget& widget) {
    const QWidget* top = &widget;
    while (top->parentWidget() != nullptr) {
        top = top->parentWidget();
    }
    return top->findChild<Thumbnails*>(QString(), Qt::FindDirectChildrenOnly);
}

void Thumbnails::followProject() {
    const std::shared_ptr<AssetStore>& store = source_->world().assets().store();
    if (std::exchange(store_, store) != store) {
        game_.reset();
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

    if (!game_) {
        game_.emplace(schema_, Project{.root = store_->root()}, WorldServices{.plays = false}, store_);
        game_->world().assets().setWaits(false);
        store_->rescan();
    }

    AssetCache& assets = game_->world().assets();
    assets.takeChanges();
    Thumbnail thumbnail;
    const ThumbnailRequest request{orders_.front().path, assets, std::bind_front(&Thumbnails::render, this),
                                   thumbnail.remark};
    const Result<QImage> picture =
        assets.loadingCount() == 0 ? orders_.front().type->make(request) : QImage();
    if (assets.loadingCount() > 0) {
        return;
    }

    thumbnail.picture = picture && !picture->isNull() ? framed(*picture) : QIcon();
    thumbnail.hasFailed = !picture;
    if (!picture) {
        thumbnail.remark = toQt(picture.error());
    }
    for (const fs::path& file : assets.files()) {
        thumbnail.files.emplace_back(file, stampOf(file));
    }

    for (const std::string& path : assets.sources()) {
        thumbnail.files.emplace_back(assets.root() / path, stampOf(assets.root() / path));
    }
    made_[orders_.front().path] = std::move(thumbnail);
    orders_.pop_front();
    game_.reset();
    store_->releaseUnused();
    Q_EMIT made();
}

Result<QImage> Thumbnails::render(const std::vector<Value>& entities) {
    World world(schema_, game_->world().assets(), {}, game_->world().services());
    for (const Value& values : entities) {
        const SceneEntity entity = SceneEntity::withValues(std::to_string(world.size()), values);
        if (const auto prefab = prefabOf(entity).empty() ? nullptr : world.prefabs().load(prefabOf(entity))) {
            if (!prefab->failure.empty() || prefab->size > kMostPictured) {
                return prefab->failure.empty() ? Result<QImage>() : failure("{}", prefab->failure);
            }
        }
        spawnMembers(world, entity, spawnEntity(world, entity, {}, {}, false));
    }

    if (world.assets().loadingCount() > 0 || world.system<SpatialIndex>()->liveBounds().empty()) {
        return {};
    }
    if (world.size() == entities.size() && world.hasInitFailures()) {
        return failure("{}", world.initFailures().front().message);
    }

    // Without a camera, all of it is framed.
    while (!world.system<Cameras>()->liveCameras().empty()) {
        world.setEnabled(world.system<Cameras>()->liveCameras().front(), schema_.idOf<Camera>(), false);
    }
    world.refresh();

    View view = world.system<Cameras>()->views(glm::ivec2(thumbnailSide())).front();
    view.background = Color{{0.25f, 0.27f, 0.31f, 1}};
    return painter_(world, view);
}

} // namespace diorama
