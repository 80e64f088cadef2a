#include "beacon_tools.h"

#include "beacon.h"
#include <QListWidget>

namespace lighthouse {
namespace {

using namespace diorama;

class PlaceBeacon final : public Tool {
public:
    Grab press(const ToolContext& /*context*/) override { return Grab::Yes; }

    void release(const ToolContext& context) override {
        if (const std::optional<SurfacePoint> surface = context.surface()) {
            const Preset beacon{
                .entity = {.id = context.source.newId(), .name = "Beacon", .policies = {"beacon"}},
                .height = 1};
            context.source.submit({.label = "Place Beacon",
                                   .edits = {InsertEntity{{{beacon.placedAt(surface->point)}}}},
                                   .selection = Ids{beacon.entity.id}});
        }
    }

    void draw(Sketch& sketch, const ToolContext& context) override {
        if (const std::optional<SurfacePoint> surface = context.surface()) {
            sketch.line(context.projector, std::array{surface->point, surface->point + glm::vec3(0, 1, 0)},
                        Qt::yellow);
        }
    }
};

QWidget* makeBeaconPanel(const PanelContext& context) {
    auto* list = new QListWidget;
    list->setWindowTitle("Beacons");

    CurrentSource& source = context.source;
    QObject::connect(&source, &CurrentSource::changed, list, [list, &source] {
        const World& world = source->world();
        list->clear();
        for (Entity entity = world.firstChild({}); entity; entity = world.next(entity)) {
            if (const auto* beacon = world.get<Beacon>(entity)) {
                auto* item = new QListWidgetItem(toQt(world.label(entity) + "   " + beacon->code), list);
                item->setData(Qt::UserRole, toQt(world.id(entity)));
            }
        }
    });
    QObject::connect(list, &QListWidget::itemClicked, list, [&source](const QListWidgetItem* item) {
        source->select({item->data(Qt::UserRole).toString().toStdString()});
    });
    return list;
}

} // namespace

EditorFeature beaconTools() {
    return {.tools = {{"tool-beacon", "&Beacon", Qt::Key_N, [] { return std::make_unique<PlaceBeacon>(); }}},
            .panels = {{"beacons", Qt::BottomDockWidgetArea, makeBeaconPanel}}};
}

} // namespace lighthouse
