#include "editor/shell/view_memory.h"

#include "editor/source/text.h"

#include <QSettings>
#include <QUrl>

namespace diorama {
namespace {

constexpr std::array kMarkGroups{std::pair("hidden", &Marks::hidden), std::pair("locked", &Marks::locked)};

QString keyOf(const QString& group, const fs::path& scene) {
    return group + "/" + QUrl::toPercentEncoding(pathToQt(scene));
}

} // namespace

void rememberCamera(const fs::path& scene, const OrbitCamera& camera) {
    QStringList numbers;
    for (const float number :
         {camera.pivot.x, camera.pivot.y, camera.pivot.z, camera.yaw, camera.pitch, camera.distance}) {
        numbers << QString::number(number);
    }
    if (!scene.empty()) {
        QSettings().setValue(keyOf("cameras", scene), numbers);
    }
}

std::optional<OrbitCamera> recallCamera(const fs::path& scene) {
    const QStringList numbers = QSettings().value(keyOf("cameras", scene)).toStringList();
    const auto at = [&](int index) { return numbers[index].toFloat(); };
    if (numbers.size() != 6 || at(5) <= 0) {
        return std::nullopt;
    }
    return OrbitCamera{{at(0), at(1), at(2)}, at(3), at(4), at(5)};
}

void rememberMarks(const fs::path& scene, const Marks& marks) {
    if (scene.empty()) {
        return;
    }

    for (const auto& [group, mark] : kMarkGroups) {
        QStringList ids;
        for (const std::string& id : (marks.*mark).ids()) {
            ids << toQt(id);
        }
        ids.isEmpty() ? QSettings().remove(keyOf(group, scene))
                      : QSettings().setValue(keyOf(group, scene), ids);
    }
}

Marks recallMarks(const fs::path& scene) {
    Marks marks;
    for (const auto& [group, mark] : kMarkGroups) {
        for (const QString& id : QSettings().value(keyOf(group, scene)).toStringList()) {
            (marks.*mark).set(id.toStdString(), true);
        }
    }
    return marks;
}

} // namespace diorama
