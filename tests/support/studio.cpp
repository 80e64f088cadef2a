#include "tests/support/studio.h"

#include "engine/render/cameras.h"
#include "serialization/bake/project_bakes.h"

#include <fmt/ranges.h>

namespace diorama {

namespace {

Playing::Files withBakes(const std::string& entities, Playing::Files files) {
    if (entities.find("light_volume") == std::string::npos) {
        return files;
    }

    const Playing first(entities, files);
    Diagnostics problems;
    bakeTarget(builtinSchema(), resolveTarget(first.folder.path(), problems).value(), {}, problems);
    for (const std::string& path : listFiles(first.folder.path(), SIZE_MAX)) {
        if (path.ends_with(".probes")) {
            files[path] = first.folder.read(path);
        }
    }
    return problems.empty() ? files : throw std::runtime_error(textOf(problems));
}

} // namespace

Studio::Studio(const Names& entities, const Playing::Files& files, int samples, glm::ivec2 size,
               gl::Pace pace)
    : game(fmt::to_string(fmt::join(entities, ",\n")),
           withBakes(fmt::to_string(fmt::join(entities, ",\n")), files)),
      size_(size), context_(openHeadless(size).value()), renderer_(samples, pace) {}

void Studio::draw() {
    renderer_.beginFrame(size_);
    world().system<Cameras>()->draw(renderer_);
    if (const std::optional<gl::DriverFault> fault = gl::takeDriverFault()) {
        throw std::runtime_error(fault->message);
    }
}

QImage Studio::shoot() {
    draw();
    const Image picture = renderer_.target().read();
    return QImage(picture.rgba.data(), picture.width, picture.height, QImage::Format_RGBA8888).copy();
}

glm::vec3 Studio::lightAt(int x, int y) {
    const QColor pixel = shoot().pixelColor(x, y);
    return Color{{pixel.redF(), pixel.greenF(), pixel.blueF(), 1}}.linear();
}

} // namespace diorama
