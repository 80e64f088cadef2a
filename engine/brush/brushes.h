#pragma once

#include "assets/pbr_material.h"
#include "engine/brush/brush_overlaps.h"
#include "engine/world/relay.h"

namespace diorama {

/// Cuts the live brushes by one another. A change rebuilds only the brushes that it really alters.
class Brushes final : public System {
public:
    explicit Brushes(World& world);

    void update();

    /// The metre grid, under the name of a slot.
    const std::shared_ptr<const PbrMaterial>& gridNamed(const std::string& slot);

    /// The live subtracting brushes.
    const std::set<Entity>& cutters() const { return cutters_; }

    void addGuides(Entity entity, std::vector<Guide>& out) override;
    void advise(Diagnostics& out) const override;

private:
    /// One of the solids that a result was made from, and where it was within the brush.
    struct Ingredient {
        std::shared_ptr<const Polyhedron> body;
        Entity entity;
        glm::dmat4 place{1};

        bool operator==(const Ingredient& other) const;
    };

    /// Of a brush's two results. Each begins with the brush itself.
    struct Ingredients {
        std::vector<Ingredient> cut;
        std::vector<Ingredient> shown;
    };

    void outdate(Entity entity);
    void addAlteredBy(Entity brush, std::set<Entity>& recut, std::set<Entity>& reshown) const;

    /// Returns whether the result is new.
    bool cut(Entity brush);
    void show(Entity brush);

    Ingredient ingredientOf(Entity brush, Entity other, std::shared_ptr<const Polyhedron> body) const;
    std::vector<Polyhedron> inWorld(std::span<const Ingredient> ingredients) const;

    World& world_;
    ComponentId brush_;
    BrushOverlaps overlaps_;
    std::set<Entity> outdated_;
    std::map<Entity, Ingredients> made_;
    std::set<Entity> cutters_;

    std::map<std::string, std::shared_ptr<const PbrMaterial>> grids_;
    Relay brushRelay_;
    Relay shapeRelay_;
};

} // namespace diorama
