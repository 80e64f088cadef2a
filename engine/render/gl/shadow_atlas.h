#pragma once

#include "engine/render/gl/depth_maps.h"
#include "engine/render/gl/silhouette_pass.h"
#include "engine/render/view_lights.h"

namespace diorama::gl {

/// The shadow maps of point and spot lights, a page for each. A page is drawn again only when its lamp or
/// something within the lamp's range has changed.
class ShadowAtlas {
public:
    explicit ShadowAtlas(SilhouettePass& silhouettes) : silhouettes_(silhouettes) {}

    /// Changes the framebuffer, the viewport and the scissor test. Gives how many pages it has drawn.
    int update(const World& world, const View& view, std::span<const PlacedLight> lamps);

    /// For each of those lamps, as `lamplit` in shadows.glsl takes it.
    std::span<const glm::vec4> shadows() const { return shadows_; }

    GLuint texture() const { return maps_ ? maps_->texture() : 0; }

private:
    /// What a lamp's map depends on, apart from the casters.
    struct Lens {
        glm::vec3 position{0};

        /// Zero for a point light.
        glm::vec3 direction{0};
        float nearPlane = 0;
        float range = 0;
        float tangent = 0;

        bool operator==(const Lens&) const = default;
    };

    /// All that is drawn into a page.
    struct Contents {
        std::vector<float> numbers;

        /// They are held, so that no other asset can come to have one of their addresses.
        std::vector<std::shared_ptr<const void>> assets;

        bool operator==(const Contents&) const = default;
    };

    struct Page {
        Lens lens;
        Contents contents;
        std::uint64_t lastUse = 0;
    };

    static Lens lensOf(const PlacedLight& lamp);
    void makeRoom(std::size_t pages);
    void findCasters(const World& world, const View& view, const PlacedLight& lamp, const glm::mat4& volume);
    void describeCasters(const World& world, const View& view, const glm::mat4& volume);
    void drawPage(const World& world, const View& view, const PlacedLight& lamp, std::size_t page);

    SilhouettePass& silhouettes_;
    std::optional<DepthMaps> maps_;
    std::vector<Page> pages_;
    std::uint64_t turn_ = 0;
    std::vector<glm::vec4> shadows_;

    std::vector<Entity> casters_;
    DrawList list_;
    Contents contents_;
};

} // namespace diorama::gl
