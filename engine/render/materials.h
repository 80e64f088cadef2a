#pragma once

#include "engine/render/material_layers.h"
#include "engine/world/relay.h"
#include "engine/world/world.h"
#include <set>

namespace diorama {

/// Reads material files. All that use one get the same PbrMaterial, and so can be drawn together.
class Materials final : public System {
public:
    explicit Materials(World& world);

    /// An init transform that calls it depends on the file, and on all that this names.
    Result<std::shared_ptr<const PbrMaterial>> load(const std::string& path, const Names& users = {});

    InitResult<Surface> surfaceOf(const Material& material);

    /// The parameters of the shader that the fields of a material lead to. Null if there is none, or not yet.
    std::shared_ptr<const Fields> parametersOf(const Value& material);

    /// For what only the graphics driver can tell. It stands until the file changes.
    void noteShaderFault(const std::shared_ptr<const SurfaceFunction>& function, const Diagnostic& fault);

    /// The `time` of shaders: the game's, or how long they have been previewed.
    float shaderTime() const { return static_cast<float>(world_.seconds() + previewed_); }
    void preview(double seconds) { previewed_ += seconds; }

    void check(Diagnostics& out) const override;
    void advise(Diagnostics& out) const override;

private:
    struct Loaded {
        std::shared_ptr<const Value> file;
        std::shared_ptr<const PbrMaterial> base;
        MaterialChanges changes;
        PbrMaterial material;
    };

    Result<Material> fieldsOf(const Value& file) const;

    /// For the warning about slots that do not exist.
    void noteSlots(Entity entity);

    World& world_;
    std::map<std::string, std::weak_ptr<const Loaded>> loaded_;
    mutable std::set<Entity> withSlots_;

    struct ShaderFacts {
        std::shared_ptr<const Fields> parameters;
        std::optional<Diagnostic> fault;
    };
    std::map<std::weak_ptr<const SurfaceFunction>, ShaderFacts, std::owner_less<>> shaders_;
    double previewed_ = 0;
    Relay relay_;
};

} // namespace diorama
