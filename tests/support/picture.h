#pragma once

#include "tests/support/samples.h"

#include <QImage>

namespace diorama {

/// It sees two metres to each side at the origin, so a metre there is 25 pixels.
inline constexpr const char* kCamera = R"({'id': 'camera', 'policies': ['camera'],
    'components': {'transform': {'position': [0, 0, 2]}, 'camera': {'fov': 90, 'background': '#000000'}}})";

/// A white wall at the origin that fills the picture.
inline constexpr const char* kWall = R"({'id': 'wall', 'policies': ['render'], 'components': {
    'transform': {'rotation': [90, 0, 0], 'scale': [9, 1, 9]}, 'mesh': {'source': 'builtin:plane'},
    'material': {'color': '#ffffff', 'roughness': 1}}})";

/// What `diorama run` draws without a display, in a folder with the square and `files`.
struct Picture {
    explicit Picture(const Names& entities, const std::map<std::string, std::string>& files = {});

    std::string at(int x, int y) const { return image.pixelColor(x, y).name().toStdString(); }
    int brightness(int x, int y) const { return qGray(image.pixel(x, y)); }

    QImage image;
    Value stats;
    std::string warnings;
};

std::string entity(const std::string& policy, const std::string& components);

} // namespace diorama
