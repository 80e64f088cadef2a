#include "editor/features/navigation/navigation_feature.h"

#include "editor/commands/keep_placement.h"
#include "editor/extension/box_handles.h"
#include "editor/extension/live_entities.h"
#include "editor/widgets/theme.h"
#include "engine/navigation/navigation.h"

namespace diorama {

namespace {

/// So few that the window goes on answering while a large mesh is built.
constexpr std::size_t kTilesAtATime = 24;

constexpr QColor kMeshColor{0x3c, 0xa8, 0xff};

void drawAreaIcon(Sketch& sketch, glm::vec2 at) {
    sketch.fill({at + glm::vec2(0, -8), at + glm::vec2(0, 3), at + glm::vec2(-6, 7)}, kMeshColor);
    sketch.fill({at + glm::vec2(0, -8), at + glm::vec2(6, 7), at + glm::vec2(0, 3)}, kMeshColor);
}

void drawMeshOf(Sketch& sketch, const Projector& /*projector*/, const World& world, Entity entity) {
    const auto* navigation =
        world.get<NavigationArea>(entity) != nullptr ? world.system<Navigation>() : nullptr;
    if (const NavMesh* mesh = navigation != nullptr ? navigation->meshOf(entity) : nullptr) {
        sketch.mesh(mesh->guideMesh(), kMeshColor);
    }
}

/// A mesh that nobody looks at is not built.
bool buildSelectedMeshes(const EntitySource& source, double /*seconds*/) {
    const World& world = source.world();
    const bool isShown = std::ranges::any_of(liveEntitiesOf<Navigation>(world), [&](Entity area) {
        return std::ranges::count(source.selection(), world.id(area)) > 0;
    });
    return isShown && world.system<Navigation>()->build(kTilesAtATime);
}

void addAreaHandles(const World& world, Entity entity, std::vector<PointHandle>& out) {
    if (const auto* area = world.get<NavigationArea>(entity)) {
        addSizeHandles(world, entity, fieldPath("navigation", "size"), area->size, out);
    }
}

/// Shows all the meshes, and the path between two places. That stays in view and follows edits.
class PathTool final : public Tool {
public:
    Grab press(const ToolContext& context) override {
        if (liveEntitiesOf<Navigation>(context.source.world()).empty()) {
            Q_EMIT context.source.notice(QObject::tr(
                "There is no navigation area. Make one with Entity > Create > Outdoors > Navigation area."));
            return Grab::No;
        }
        from_ = to_ = placeUnder(context);
        return from_ ? Grab::IfDragged : Grab::No;
    }

    void drag(const ToolContext& context) override { to_ = placeUnder(context).value_or(*to_); }
    void cancel(EntitySource& /*source*/) override { from_ = to_ = std::nullopt; }
    std::optional<int> partUnder(const ToolContext& /*context*/) override { return -1; }
    void draw(Sketch& sketch, const ToolContext& context) override;

private:
    static std::optional<glm::vec3> placeUnder(const ToolContext& context) {
        const std::optional<SurfacePoint> surface =
            context.surface([&](Entity entity) { return followsTheGround(context.source.world(), entity); });
        return surface ? std::optional(surface->point) : std::nullopt;
    }

    std::optional<glm::vec3> from_;
    std::optional<glm::vec3> to_;
};

void PathTool::draw(Sketch& sketch, const ToolContext& context) {
    const World& world = context.source.world();
    auto* navigation = world.system<Navigation>();
    const bool isBuilding = navigation != nullptr && navigation->build(kTilesAtATime);
    for (const Entity area : liveEntitiesOf<Navigation>(world)) {
        if (std::ranges::count(context.source.selection(), world.id(area)) == 0) {
            drawMeshOf(sketch, context.projector, world, area);
        }
    }

    if (isBuilding) {
        QMetaObject::invokeMethod(&context.source, &EntitySource::redrawNeeded, Qt::QueuedConnection);
    }
    if (from_ == to_ || navigation == nullptr || navigation->isOutdated()) {
        return;
    }

    const std::optional<std::vector<glm::vec3>> path = navigation->findPath(*from_, *to_);
    float length = 0;
    for (std::size_t next = 1; path && next < path->size(); ++next) {
        length += glm::distance((*path)[next - 1], (*path)[next]);
    }
    sketch.line(context.projector, path.value_or(std::vector{*from_, *to_}),
                path ? theme::kWarning : theme::axisColor('X'));
    drawLabel(sketch, context.projector, *to_ + glm::vec3(0, 20 * context.projector.pixelLengthAt(*to_), 0),
              path ? fmt::format("{:.1f} m", length) : QObject::tr("No path").toStdString());
}

Preset agentPreset() {
    Preset preset{.entity = {.name = QT_TRANSLATE_NOOP("Preset", "Agent"), .policies = {"crowd"}},
                  .icon = "policy-crowd",
                  .menu = QObject::tr("Outdoors")};
    preset.entity.set(componentPath("agent"), Value::object({{"radius", 0.4}, {"faces", true}}));

    SceneEntity& body = preset.children.emplace_back(SceneEntity{.name = "Body", .policies = {"render"}});
    writeTransform(body, {.position = {0, 0.9f, 0}, .scale = {0.7f, 0.9f, 0.7f}});
    body.set(fieldPath("mesh", "source"), "builtin:capsule");
    body.set(fieldPath("material", "color"), "#e8683c");
    return preset;
}

} // namespace

void addNavigationEditing(EditorFeature& feature) {
    feature.presets.push_back(
        {.entity = {.name = QT_TRANSLATE_NOOP("Preset", "Navigation area"), .policies = {"navigation"}},
         .icon = "policy-navigation",
         .menu = QObject::tr("Outdoors")});
    feature.presets.push_back(agentPreset());
    feature.markers.push_back({liveEntitiesOf<Navigation>, drawAreaIcon, drawMeshOf});
    feature.previews.emplace_back(buildSelectedMeshes);
    feature.handles.emplace_back(addAreaHandles);
    feature.tools.push_back(
        {.name = "tool-path",
         .title = QObject::tr("Test a Path"),
         .shortcut = Qt::Key_N,
         .make = [] { return std::make_unique<PathTool>(); },
         .hint = QObject::tr("Drag from one place to another to see the path that an agent would take."),
         .hidesHandles = true});
}

} // namespace diorama
