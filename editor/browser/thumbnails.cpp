#include "editor/browser/thumbnails.h"

#include "editor/source/text.h"
#include "engine/builtin_schema.h"
#include "engine/render/cameras.h"
#include "engine/world/spawn.h"

#include <QPainter>

namespace diorama {
namespace {

constexpr int kThumbnailSide = 128;

/// Scrolling orders more than anyone waits for, so the oldest orders are forgotten.
constexpr std::size_t kMostOrders = 200;

Value entityWith(const char* policy, std::vector<Member> components) {
    return Value::object(
        {{"policies", Value::list({policy})}, {kComponentsKey, Value::object(std::move(components))}});
}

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

QString summaryOf(const Model& model) {
    std::size_t triangles = 0;
    for (const Part& part : model.parts) {
        triangles += part.geometry->topology == Topology::Triangles ? part.geometry->indices.size() / 3 : 0;
    }

    const glm::vec3 size = model.bounds.empty() ? glm::vec3(0) : model.bounds.size();
    QStringList lines{Thumbnails::tr("Triangles: %1").arg(triangles),
                      Thumbnails::tr("Size: %1 m")
                          .arg(toQt(fmt::format("{:.3g} × {:.3g} × {:.3g}", size.x, size.y, size.z)))};
    if (!model.clips.empty()) {
        lines << Thumbnails::tr("Clips: %1").arg(model.clips.size());
    }
    for (const ModelProblem& problem : model.problems) {
        const QString message = toQt(problem.message);
        lines << message.left(1).toUpper() + message.mid(1);
    }
    return lines.join('\n');
}

} // namespace

Thumbnails::Thumbnails(Painter painter) : painter_(std::move(painter)), schema_(builtinSchema()) {}

void Thumbnails::setProject(const std::shared_ptr<AssetStore>& store) {
    if (std::exchange(store_, store) != store) {
        assets_.reset();
        orders_.clear();
        made_.clear();
    }
}

const Thumbnails::Thumbnail* Thumbnails::of(const std::string& path, const AssetKind& kind) {
    const auto known = made_.find(path);

    const bool isDrawable = kind.name == "model" || kind.name == "texture" || kind.name == "sky";

    if (isDrawable && (known == made_.end() || anyHasChanged(known->second.files)) &&
        std::ranges::count(orders_, path, &Order::path) == 0) {
        if (orders_.size() == kMostOrders) {
            orders_.erase(orders_.begin() + 1);
        }
        orders_.push_back({path, kind.name});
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
    const Result<QImage> picture =
        assets_->loadingCount() == 0 ? pictureOf(orders_.front(), thumbnail.remark) : QImage();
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

Result<QImage> Thumbnails::pictureOf(const Order& order, QString& remark) {
    if (order.kind == "texture") {
        return assets_->image(order.path).map([&](const std::shared_ptr<const Image>& image) {
            remark = QString("%1 × %2").arg(image->width).arg(image->height);
            return QImage(image->rgba.data(), image->width, image->height, QImage::Format_RGBA8888).copy();
        });
    }

    if (order.kind == "sky") {
        return assets_->sky(order.path).map([&](const std::shared_ptr<const Sky>& /*held*/) {
            return render(
                {entityWith("environment", {{"environment", Value::object({{"sky", order.path}})}}),
                 entityWith("render",
                            {{"mesh", Value::object({{"source", "builtin:sphere"}})},
                             {"material",
                              Value::object({{"color", "#ffffff"}, {"metallic", 1}, {"roughness", 0}})}})});
        });
    }

    return assets_->model(order.path).map([&](const std::shared_ptr<const Model>& model) {
        remark = summaryOf(*model);
        return render({entityWith("render", {{"mesh", Value::object({{"source", order.path}})}})});
    });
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
