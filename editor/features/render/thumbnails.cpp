#include "assets/asset_cache.h"
#include "editor/features/render/render_feature.h"
#include "engine/scene/instance.h"

namespace diorama {
namespace {

Value entityWith(const char* policy, std::vector<Member> components) {
    return Value::object(
        {{"policies", Value::list({policy})}, {kComponentsKey, Value::object(std::move(components))}});
}

QString summaryOf(const Model& model) {
    std::size_t triangles = 0;
    for (const Part& part : model.parts) {
        triangles += part.geometry->topology == Topology::Triangles ? part.geometry->indices.size() / 3 : 0;
    }

    const glm::vec3 size = model.bounds.empty() ? glm::vec3(0) : model.bounds.size();
    QStringList lines{
        QObject::tr("Triangles: %1").arg(triangles),
        QObject::tr("Size: %1 m").arg(toQt(fmt::format("{:.3g} × {:.3g} × {:.3g}", size.x, size.y, size.z)))};
    if (!model.clips.empty()) {
        lines << QObject::tr("Clips: %1").arg(model.clips.size());
    }
    if (const Names slots = slotsOf(model, -1); !slots.empty()) {
        lines << QObject::tr("Materials: %1")
                     .arg(listToQt(std::span(slots).first(std::min<std::size_t>(slots.size(), 12))));
    }
    for (const ModelProblem& problem : model.problems) {
        const QString message = toQt(problem.message);
        lines << message.left(1).toUpper() + message.mid(1);
    }
    return lines.join('\n');
}

Result<QImage> textureThumbnail(const ThumbnailRequest& request) {
    return request.assets.image(request.path).map([&](const std::shared_ptr<const Image>& image) {
        request.remark = QString("%1 × %2").arg(image->width).arg(image->height);
        return QImage(image->rgba.data(), image->width, image->height, QImage::Format_RGBA8888).copy();
    });
}

Result<QImage> skyThumbnail(const ThumbnailRequest& request) {
    const Value mirror = Value::object({{"color", "#ffffff"}, {"metallic", 1}, {"roughness", 0}});
    return request.assets.sky(request.path).and_then([&](const std::shared_ptr<const Sky>& /*held*/) {
        return request.render(
            {entityWith("environment", {{"environment", Value::object({{"sky", request.path}})}}),
             entityWith("render",
                        {{"mesh", Value::object({{"source", "builtin:sphere"}})}, {"material", mirror}})});
    });
}

Result<QImage> modelThumbnail(const ThumbnailRequest& request) {
    return request.assets.model(request.path).and_then([&](const std::shared_ptr<const Model>& model) {
        request.remark = summaryOf(*model);
        return request.render({entityWith("render", {{"mesh", Value::object({{"source", request.path}})}})});
    });
}

Result<QImage> materialThumbnail(const ThumbnailRequest& request) {
    return request.render({entityWith("render", {{"mesh", Value::object({{"source", "builtin:sphere"}})},
                                                 {"material", Value::object({{"source", request.path}})}})});
}

/// A large scene gets none, since it is too slow to build for a picture.
Result<QImage> prefabThumbnail(const ThumbnailRequest& request) {
    constexpr std::uintmax_t kLargestPictured = 200'000;
    std::error_code error;
    if (fs::file_size(request.assets.root() / request.path, error) > kLargestPictured) {
        return QImage();
    }
    return request.render({instanceOf({}, request.path).values()});
}

} // namespace

void addRenderThumbnails(EditorFeature& feature) {
    feature.thumbnails.push_back({"texture", textureThumbnail});
    feature.thumbnails.push_back({"sky", skyThumbnail});
    feature.thumbnails.push_back({"model", modelThumbnail});
    feature.thumbnails.push_back({"material", materialThumbnail});
    feature.thumbnails.push_back({"scene", prefabThumbnail});
}

} // namespace diorama
