#include "editor/viewport/guides.h"

namespace diorama {
namespace {

/// Dear ImGui's vertices would run out with many more.
constexpr std::size_t kMostGuides = 12'000;

/// A line that leaves the picture behind the eye is cut where it still has a pixel.
void drawClipped(Sketch& sketch, const Projector& projector, Guide guide, float opacity) {
    const auto depthOf = [&](const glm::vec3& point) {
        return glm::dot(projector.view().eye() - point, glm::vec3(projector.view().pose[2]));
    };
    if (depthOf(guide.from) < depthOf(guide.to)) {
        std::swap(guide.from, guide.to);
    }

    const float nearest = depthOf(guide.from) / 200;
    if (!projector.view().isOrthographic() && nearest > 0 && depthOf(guide.to) < nearest) {
        guide.to = glm::mix(guide.from, guide.to,
                            (depthOf(guide.from) - nearest) / (depthOf(guide.from) - depthOf(guide.to)));
    }

    const glm::vec4& rgba = guide.color.rgba;
    sketch.line(projector, std::array{guide.from, guide.to},
                QColor::fromRgbF(rgba.r, rgba.g, rgba.b, opacity));
}

} // namespace

void drawGuides(Sketch& sketch, const EntitySource& source, const Projector& projector,
                std::span<const Entity> selected, bool ofAll) {
    const World& world = source.world();
    std::vector<Guide> guides;
    const auto gather = [&](Entity entity) {
        for (const auto& system : world.systems()) {
            system->addGuides(entity, guides);
        }
    };

    selected = selected.first(std::min(selected.size(), kMostGuides));
    for (auto entity = selected.begin(); entity != selected.end() && guides.size() < kMostGuides; ++entity) {
        gather(*entity);
    }
    const std::size_t ofSelected = guides.size();

    if (ofAll) {
        for (Entity entity = world.firstChild({}); entity && guides.size() < kMostGuides;
             entity = world.next(entity)) {
            if (!source.marks().hidden.covers(world, entity)) {
                gather(entity);
            }
        }
    }

    for (std::size_t i = 0; i < std::min(guides.size(), kMostGuides); ++i) {
        drawClipped(sketch, projector, guides[i], i < ofSelected ? 1 : 0.5f);
    }
}

} // namespace diorama
