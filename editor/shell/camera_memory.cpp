#include "editor/shell/camera_memory.h"

#include "editor/source/text.h"

#include <QSettings>
#include <QUrl>

namespace diorama {
namespace {

QString keyOf(const fs::path& scene) {
    return "cameras/" + QUrl::toPercentEncoding(pathToQt(scene));
}

} // namespace

void rememberCamera(const fs::path& scene, const OrbitCamera& camera) {
    QStringList numbers;
    for (const float number :
         {camera.pivot.x, camera.pivot.y, camera.pivot.z, camera.yaw, camera.pitch, camera.distance}) {
        numbers << QString::number(number);
    }
    if (!scene.empty()) {
        QSettings().setValue(keyOf(scene), numbers);
    }
}

std::optional<OrbitCamera> recallCamera(const fs::path& scene) {
    const QStringList numbers = QSettings().value(keyOf(scene)).toStringList();
    const auto at = [&](int index) { return numbers[index].toFloat(); };
    if (numbers.size() != 6 || at(5) <= 0) {
        return std::nullopt;
    }
    return OrbitCamera{{at(0), at(1), at(2)}, at(3), at(4), at(5)};
}

} // namespace diorama
