#include "editor/viewport/orientation_cube.h"

#include "editor/widgets/theme.h"
#include <QObject>
#include <fmt/format.h>

namespace diorama {
namespace {

constexpr float kCubeHalfSide = 21;
constexpr float kCubeInset = 58;

} // namespace

OrientationCube::OrientationCube(const Projector& projector)
    : caption_(projector.size().x - kCubeInset, kCubeInset * 2 - 10),
      orthographic_(projector.view().isOrthographic()) {
    const glm::mat3 toView = glm::transpose(glm::mat3(projector.view().pose));
    const glm::vec2 centre(caption_.x, kCubeInset - 8);

    for (int axis = 0; axis < 3; ++axis) {
        const float side = toView[axis].z > 0 ? 1 : -1;
        Face face{axis, side > 0, std::abs(toView[axis].z)};

        for (const glm::vec2 corner : {glm::vec2(-1, -1), {1, -1}, {1, 1}, {-1, 1}}) {
            const glm::vec3 point =
                toView[axis] * side + toView[(axis + 1) % 3] * corner.x + toView[(axis + 2) % 3] * corner.y;
            face.corners.push_back(centre + glm::vec2(point.x, -point.y) * kCubeHalfSide);
        }
        if (face.facing > 0.01f) {
            faces_.push_back(std::move(face));
        }
    }
}

std::optional<std::size_t> OrientationCube::partAt(glm::vec2 pixel) const {
    for (std::size_t part = 0; part < faces_.size(); ++part) {
        if (isInside(pixel, faces_[part].corners)) {
            return part;
        }
    }
    return glm::all(glm::lessThan(glm::abs(pixel - caption_), {46, 11})) ? std::optional(faces_.size())
                                                                         : std::nullopt;
}

void OrientationCube::click(std::size_t part, OrbitCamera& camera) const {
    if (part == faces_.size()) {
        camera.orthographic = !camera.orthographic;
        return;
    }

    // The only face that shows leads to its opposite.
    camera.lookAlong(faces_[part].axis, faces_[part].positive != (faces_.size() == 1 && orthographic_));
}

void OrientationCube::draw(Sketch& sketch, glm::vec2 pointer) const {
    const std::optional<std::size_t> lit = partAt(pointer);

    for (std::size_t part = 0; part < faces_.size(); ++part) {
        const Face& face = faces_[part];
        sketch.fill(face.corners, theme::axisColor(QChar('X' + face.axis)).darker(lit == part ? 105 : 165));
        sketch.line(face.corners, theme::plate(200), 1, true);
        if (face.facing > 0.3f) {
            sketch.text((face.corners[0] + face.corners[2]) / 2.0f,
                        fmt::format("{}{}", face.positive ? "" : "-", "XYZ"[face.axis]), Qt::white);
        }
    }

    const QString caption = orthographic_ ? QObject::tr("Orthographic") : QObject::tr("Perspective");
    sketch.text(caption_, caption.toStdString(), theme::kText,
                lit == faces_.size() ? theme::kAccent.darker(150) : theme::plate(170));
}

} // namespace diorama
