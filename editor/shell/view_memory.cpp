#include "editor/shell/view_memory.h"

#include "editor/source/text.h"
#include "editor/viewport/viewport.h"

#include <QSettings>
#include <QUrl>

namespace diorama {
namespace {

constexpr std::array kMarkGroups{std::pair("hidden", &Marks::hidden), std::pair("locked", &Marks::locked),
                                 std::pair("expanded", &Marks::expanded),
                                 std::pair("collapsed", &Marks::collapsed)};

QString keyOf(const QString& group, const fs::path& scene) {
    return group + "/" + QUrl::toPercentEncoding(pathToQt(scene));
}

void rememberCamera(const fs::path& scene, const OrbitCamera& camera) {
    QStringList numbers;
    for (const float number :
         {camera.pivot.x, camera.pivot.y, camera.pivot.z, camera.yaw, camera.pitch, camera.distance}) {
        numbers << QString::number(number);
    }
    QSettings().setValue(keyOf("cameras", scene), numbers);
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

} // namespace

ViewMemory::ViewMemory(DocumentHost& host, Viewport& viewport) : host_(host), viewport_(viewport) {
    connect(&host, &DocumentHost::opened, this, &ViewMemory::recall);
    connect(&host, &DocumentHost::switched, this, &ViewMemory::showCamera);
    connect(&host.source(), &CurrentSource::changed, this, &ViewMemory::frameOnceLoaded);
    connect(&host, &DocumentHost::aboutToSwitch, this, [this] {
        cameras_[&host_.document()] = viewport_.camera();
        provisional_.reset();
    });
    connect(&host, &DocumentHost::aboutToClose, this, [this](const Document& document) {
        store(document);
        cameras_.erase(&document);
    });
}

void ViewMemory::storeAll() {
    cameras_[&host_.document()] = viewport_.camera();
    for (const std::unique_ptr<Document>& document : host_.documents()) {
        store(*document);
    }
}

void ViewMemory::store(const Document& document) {
    if (!document.file().empty()) {
        // One that was never shown has no camera yet.
        if (const auto camera = cameras_.find(&document); camera != cameras_.end()) {
            rememberCamera(document.file(), camera->second);
        }
        rememberMarks(document.file(), document.marks());
    }
}

void ViewMemory::recall(Document& document) {
    document.setMarks(recallMarks(document.file()));
    if (const std::optional<OrbitCamera> camera = recallCamera(document.file())) {
        cameras_[&document] = *camera;
    }
}

void ViewMemory::showCamera() {
    const auto known = cameras_.find(&host_.document());
    viewport_.setCamera(known != cameras_.end() ? known->second : OrbitCamera());
    if (known == cameras_.end() && !host_.document().file().empty()) {
        viewport_.frameScene();
        provisional_ = host_.document().world().assets().loadingCount() > 0
                           ? std::optional(viewport_.camera())
                           : std::nullopt;
    }
}

void ViewMemory::frameOnceLoaded() {
    if (provisional_ && host_.document().world().assets().loadingCount() == 0 &&
        std::exchange(provisional_, std::nullopt) == viewport_.camera()) {
        viewport_.frameScene();
    }
}

} // namespace diorama
