#include "engine/pointer/pointer.h"

#include "engine/physics/physics.h"
#include "engine/render/cameras.h"
#include "engine/schema/describe.h"
#include "engine/schema/describe_function.h"
#include "engine/ui/hud.h"
#include "engine/ui/input.h"

#include <ranges>

namespace diorama {
namespace {

constexpr float kPointerReach = 2000;
constexpr const char* kPointerButton = "mouse_left";

/// The topmost camera's view, and the height of the screen.
std::pair<View, float> topViewOf(const World& world) {
    auto* cameras = world.system<Cameras>();
    const auto* input = world.system<Input>();
    if (cameras == nullptr || input == nullptr) {
        throw std::invalid_argument("no policy that the project allows brings a camera");
    }

    const glm::ivec2 screen = glm::max(input->screenSize(), 1.0f);
    const std::span<const View> views = cameras->views(screen);
    return {views.empty() ? View() : views.back(), screen.y};
}

std::optional<glm::vec3> toScreen(const World& world, glm::vec3 point) {
    const auto [view, height] = topViewOf(world);
    const glm::vec4 clip = view.viewProjection() * glm::vec4(point, 1);
    const float ahead = glm::dot(view.eye() - point, glm::vec3(view.pose[2]));
    const glm::vec2 pixel =
        glm::vec2(view.area) + (glm::vec2(clip) / clip.w + 1.0f) / 2.0f * glm::vec2(view.area.z, view.area.w);
    return ahead > 0 ? std::optional(glm::vec3(pixel.x, height - pixel.y, ahead)) : std::nullopt;
}

std::tuple<glm::vec3, glm::vec3> screenRay(const World& world, glm::vec3 pixel) {
    const auto [view, height] = topViewOf(world);
    const Ray ray = view.rayThrough((glm::vec2(pixel.x, height - pixel.y) - glm::vec2(view.area)) /
                                        glm::vec2(view.area.z, view.area.w) * 2.0f -
                                    1.0f);
    return {ray.origin, ray.direction};
}

} // namespace

struct PointerEvents::Aim {
    Entity entity;
    glm::vec3 point{0};

    /// Nothing outside every camera's picture.
    std::optional<Ray> ray;
    glm::vec3 facing{0};
};

void PointerEvents::step() {
    const Input& input = *world_.system<Input>();
    const Aim aim = input.hasMouse() ? aimAt(input.mouse()) : Aim();

    if (const Entity before = std::exchange(hovered_, aim.entity); before != aim.entity) {
        tell(before, "onPointerExit", hoverPoint_);
        tell(aim.entity, "onPointerEnter", aim.point);
    }
    hoverPoint_ = aim.point;

    const auto release = [&] {
        const Entity pressed = std::exchange(pressed_, {});
        tell(aim.entity, "onPointerUp", aim.point);
        if (pressed == aim.entity) {
            tell(pressed, "onPointerClick", aim.point);
        }
    };

    // Between two frames the button may have gone up and down again, or down and up.
    const bool releasesFirst = pressed_ && input.wasReleased(kPointerButton);
    if (releasesFirst) {
        release();
    }

    if (input.wasPressed(kPointerButton) && input.hasMouse()) {
        const Aim press = aimAt(input.clickPlace());
        pressed_ = press.entity;
        pressPoint_ = press.point;
        tell(press.entity, "onPointerDown", press.point);
    } else if (const float slope = aim.ray ? glm::dot(aim.ray->direction, aim.facing) : 0;
               slope != 0 && input.mouseMovement() != glm::vec2(0)) {
        tell(pressed_, "onPointerDrag",
             aim.ray->origin +
                 aim.ray->direction * (glm::dot(pressPoint_ - aim.ray->origin, aim.facing) / slope));
    }

    if (input.wasReleased(kPointerButton) && !input.isHeld(kPointerButton) &&
        (!releasesFirst || input.wasPressed(kPointerButton))) {
        release();
    }
}

PointerEvents::Aim PointerEvents::aimAt(glm::vec2 pixel) const {
    const glm::vec2 screen = world_.system<Input>()->screenSize();
    const glm::vec2 fromBottom(pixel.x, screen.y - pixel.y);

    for (const View& view : world_.system<Cameras>()->views(glm::ivec2(screen)) | std::views::reverse) {
        const glm::vec2 place = (fromBottom - glm::vec2(view.area)) / glm::vec2(view.area.z, view.area.w);
        if (place == glm::clamp(place, 0.0f, 1.0f)) {
            const Ray ray = view.rayThrough(place * 2.0f - 1.0f);
            const auto hit =
                world_.system<Hud>()->hasButtonUnderMouse() || world_.system<Input>()->isMouseClaimed()
                    ? std::nullopt
                    : world_.system<Physics>()->pointAt(ray, kPointerReach);
            return {hit ? hit->entity : Entity(), hit ? hit->point : glm::vec3(0), ray, view.pose[2]};
        }
    }
    return {};
}

void PointerEvents::tell(Entity entity, const char* callback, const glm::vec3& point) {
    if (world_.valid(entity)) {
        world_.emit(entity, *world_.schema().events.find(callback), std::array<Datum, 1>{point});
    }
}

void addPointerFeature(Schema& schema) {
    schema.addStage({"pointer", StageType::Place::Before, "update"});

    describeFunction(schema, "world:toScreen", {"point"},
                     "Where the topmost camera shows a point, in the mouse's pixels, with its distance ahead "
                     "as Z. Nil if it is behind the camera.",
                     toScreen);
    describeFunction(schema, "world:screenRay", {"pixel"},
                     "The origin and the direction of the topmost camera's ray through a pixel.", screenRay);

    const std::vector<Parameter> point{{"point", DatumType::Vector}};
    schema.events.add({"onPointerEnter", "When the pointer comes over its collider.", point});
    schema.events.add({"onPointerExit", "When the pointer leaves it.", point});
    schema.events.add({"onPointerDown", "When the left button goes down over it.", point});
    schema.events.add({"onPointerUp", "When the left button goes up over it.", point});
    schema.events.add({"onPointerClick", "After that, if the button also went down over it.", point});
    schema.events.add({"onPointerDrag",
                       "When the pointer moves after a press on it. The point stays as far from the camera.",
                       point});

    describeSystem<PointerEvents>(schema, "pointer",
                                  "Tells scripts what the mouse does over their colliders.")
        .step(&PointerEvents::step, {.stage = "pointer", .needs = {"input"}});

    Names& systems = schema.policies.find("collider")->systems;
    systems.insert(systems.end(), {"cameras", "input", "hud", "pointer"});
}

} // namespace diorama
