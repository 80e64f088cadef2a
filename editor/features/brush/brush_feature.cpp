#include "editor/features/brush/brush_feature.h"

#include "editor/commands/keep_placement.h"
#include "editor/extension/box_handles.h"
#include "engine/brush/brushes.h"

namespace diorama {
namespace {

constexpr QColor kCutterColor{0xff, 0x6b, 0x61};

Preset brushPreset(const char* name, const char* icon, const glm::vec3& size, std::vector<Member> fields) {
    Preset preset{.entity = {.name = name, .policies = {"brush"}},
                  .icon = icon,
                  .height = size.y / 2,
                  .group = "brushes"};
    fields.push_back({"size", roundedValue(size)});
    preset.entity.set(componentPath("brush"), Value::object(std::move(fields)));
    return preset;
}

std::vector<Entity> liveCutters(const World& world) {
    const auto* brushes = world.system<Brushes>();
    return brushes != nullptr ? std::vector(brushes->cutters().begin(), brushes->cutters().end())
                              : std::vector<Entity>();
}

void drawCutterIcon(Sketch& sketch, glm::vec2 at) {
    sketch.line(Sketch::rectangle(at - 6.0f, at + 6.0f), kCutterColor, 1.5f, true);
    sketch.line({at - glm::vec2(3, 0), at + glm::vec2(3, 0)}, kCutterColor);
}

void drawBrushSize(Sketch& sketch, const Projector& projector, const World& world, Entity entity) {
    if (const auto* brush = world.get<Brush>(entity)) {
        drawDimensions(sketch, projector, worldMatrixOf(world, entity), brush->size,
                       brush->subtract ? kCutterColor : QColor(255, 158, 41, 150));
    }
}

} // namespace

void addBrushEditing(EditorFeature& feature) {
    feature.presets.push_back(
        brushPreset(QT_TRANSLATE_NOOP("Preset", "Block"), "policy-brush", {2, 2, 2}, {}));
    feature.presets.push_back(brushPreset(QT_TRANSLATE_NOOP("Preset", "Room"), "room", {8, 4, 8},
                                          {{"wall", 0.25}, {"roof", false}}));
    feature.presets.push_back(
        brushPreset(QT_TRANSLATE_NOOP("Preset", "Stairs"), "stairs", {2, 2, 4}, {{"shape", "stairs"}}));

    feature.markers.push_back({liveCutters, drawCutterIcon, drawBrushSize});
    feature.handles.emplace_back(addBrushHandles);
    feature.icons.emplace_back([](const World& world, Entity entity) {
        const auto* brush = world.get<Brush>(entity);
        return brush != nullptr && brush->subtract ? "tool-cut" : "";
    });
}

} // namespace diorama
