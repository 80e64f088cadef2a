#include "editor/shell/view_memory.h"

#include "editor/model/text.h"
#include "editor/viewport/viewport.h"

#include <QSettings>
#include <QUrl>

namespace diorama {
namespace {

constexpr std::array kMarkGroups{std::pair("hidden", &Marks::hidden), std::pair("locked", &Marks::locked),
                                 std::pair("expanded", &Marks::expanded),
                                 std::pair("collapsed", &Marks::collapsed)};

/// The journal leaves out which rows are open: that list can be very long, and losing it costs little.
constexpr std::span kJournaledMarks = std::span(kMarkGroups).first<2>();

QString keyOf(const QString& group, const fs::path& scene) {
    return group + "/" + QUrl::toPercentEncoding(pathToQt(scene));
}

std::array<float, 6> numbersOf(const OrbitCamera& camera) {
    return {camera.pivot.x, camera.pivot.y, camera.pivot.z, camera.yaw, camera.pitch, camera.distance};
}

std::optional<OrbitCamera> cameraFrom(const std::vector<float>& numbers) {
    if (numbers.size() != 6 || !(numbers[5] > 0)) {
        return std::nullopt;
    }
    return OrbitCamera{{numbers[0], numbers[1], numbers[2]}, numbers[3], numbers[4], numbers[5]};
}

void rememberCamera(const fs::path& scene, const OrbitCamera& camera, const QString& group = "cameras") {
    QStringList numbers;
    for (const float number : numbersOf(camera)) {
        numbers << QString::number(number);
    }
    QSettings().setValue(keyOf(group, scene), numbers);
}

std::optional<OrbitCamera> recallCamera(const fs::path& scene, const QString& group = "cameras") {
    std::vector<float> numbers;
    for (const QString& number : QSettings().value(keyOf(group, scene)).toStringList()) {
        numbers.push_back(number.toFloat());
    }
    return cameraFrom(numbers);
}

void rememberMarks(const fs::path& scene, const Marks& marks) {

    for (const auto& [group, mark] : kMarkGroups) {
        QStringList ids;
        for (const std::string& id : (marks.*mark).ids()) {
            ids << toQt(id);
        }
        if (ids.isEmpty()) {
            QSettings().remove(keyOf(group, scene));
        } else {
            QSettings().setValue(keyOf(group, scene), ids);
        }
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

    // Whatever moves the camera has the viewport drawn again.
    const auto journalSoon = [this] { journaling_.request(); };
    connect(&viewport, &Viewport::frameSwapped, this, journalSoon);
    connect(&host.source(), &CurrentSource::changed, this, journalSoon);
    connect(&host, &DocumentHost::titlesChanged, this, journalSoon);
    connect(&host, &DocumentHost::reordered, this, journalSoon);
}

void ViewMemory::storeAll() {
    cameras_[&host_.document()] = viewport_.camera();
    for (const std::unique_ptr<Document>& document : host_.documents()) {
        store(*document);
    }
}

void ViewMemory::keepBookmark(int number) {
    rememberCamera(host_.document().file(), viewport_.camera(), QString("bookmarks%1").arg(number));
    Q_EMIT host_.source().notice(tr("Kept this view as bookmark %1.").arg(number));
}

void ViewMemory::visitBookmark(int number) {
    if (const std::optional<OrbitCamera> camera =
            recallCamera(host_.document().file(), QString("bookmarks%1").arg(number))) {
        viewport_.leaveGameView();
        viewport_.setCamera(*camera);
    } else {
        Q_EMIT host_.source().notice(tr("This scene has no bookmark %1 yet.").arg(number));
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

void ViewMemory::journalAll() {
    if (!provisional_) {
        cameras_[&host_.document()] = viewport_.camera();
    }

    for (const std::unique_ptr<Document>& document : host_.documents()) {
        Journal& journal = document->journal();
        journal.setState(kTabPlaceKey, static_cast<double>(host_.placeOf(*document)));
        journal.setState(kIsCurrentTabKey, document.get() == &host_.document());
        if (const auto camera = cameras_.find(document.get()); camera != cameras_.end()) {
            journal.setState("camera", Value::numbers(numbersOf(camera->second)));
        }
        for (const auto& [group, mark] : kJournaledMarks) {
            const auto& ids = (document->marks().*mark).ids();
            journal.setState(group, Value::texts(Names(ids.begin(), ids.end())));
        }
    }
}

void ViewMemory::recover(Document& document, const Value& state) {
    Marks marks = document.marks();
    for (const auto& [group, mark] : kJournaledMarks) {
        if (const Value ids = state[group]; ids.isList()) {
            marks.*mark = {};
            for (const Value& id : ids.items()) {
                (marks.*mark).set(std::string(id.text()), true);
            }
        }
    }
    document.setMarks(std::move(marks));

    const Value listed = state["camera"];
    std::vector<float> numbers;
    for (const Value& number : listed.items()) {
        numbers.push_back(static_cast<float>(number.number()));
    }
    if (const std::optional<OrbitCamera> camera = cameraFrom(numbers)) {
        cameras_[&document] = *camera;
        if (&document == &host_.document()) {
            provisional_.reset();
            showCamera();
        }
    }
    journalAll();
}

void ViewMemory::recall(Document& document) {
    connect(&document, &Document::stateRecovered, this,
            [this, &document](const Value& state) { recover(document, state); });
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
