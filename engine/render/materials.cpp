#include "engine/render/materials.h"

#include "assets/asset_cache.h"
#include "engine/render/surface_parameters.h"
#include "engine/world/component_file.h"
#include "engine/world/fields.h"
#include <fmt/ranges.h>

namespace diorama {

Materials::Materials(World& world)
    : world_(world), relay_(world, world.schema().idOf<Material>(),
                            {.added = [this](Entity entity) { noteSlots(entity); },
                             .changed = [this](Entity entity) { noteSlots(entity); }}) {}

void Materials::noteSlots(Entity entity) {
    if (const auto& details = world_.get<Material>(entity)->details; details && !details->slots.empty()) {
        withSlots_.insert(entity);
    }
}

Result<Material> Materials::fieldsOf(const Value& file) const {
    const ComponentType& type = world_.schema().components[world_.schema().idOf<Material>()];
    Diagnostics problems;
    const Value written = fieldsOfFile(type, file, problems);
    if (hasErrors(problems)) {
        return failure("{}",
                       std::ranges::find(problems, Severity::Error, &Diagnostic::severity)->explanation());
    }

    Material fields;
    fillNewFields(type, &fields, written);
    return fields;
}

Result<std::shared_ptr<const PbrMaterial>> Materials::load(const std::string& path, const Names& users) {
    if (std::ranges::count(users, path) > 0) {
        return failure("materials form a cycle: {} -> {}", fmt::join(users, " -> "), path);
    }
    if (world_.services().loadJson == nullptr) {
        return failure("cannot load '{}': there are no files here", path);
    }

    const auto file = world_.assets().load<Value>(path, world_.services().loadJson);
    if (!file) {
        return tl::unexpected(file.error());
    }

    const std::shared_ptr<const Loaded> old = loaded_[path].lock();
    const Result<Material> fields = old && old->file == *file ? old->changes.fields : fieldsOf(**file);
    if (!fields) {
        return failure("in '{}': {}", path, fields.error());
    }

    Result<std::shared_ptr<const PbrMaterial>> base;
    if (const auto& details = fields->details; details && !details->source.value_or("").empty()) {
        Names chain = users;
        chain.push_back(path);
        base = load(*details->source, chain);
    }
    const InitResult<MaterialChanges> changes = MaterialChanges::load(world_.assets(), *fields);
    if (!base || !changes) {
        return failure("in '{}': {}", path,
                       base ? changes.error().path.back() + ": " + changes.error().message : base.error());
    }

    if (old && old->file == *file && old->base == *base && old->changes.images == changes->images &&
        old->changes.function == changes->function) {
        return std::shared_ptr<const PbrMaterial>(old, &old->material);
    }

    const auto made = std::make_shared<Loaded>(
        Loaded{*file, *base, *changes, changes->appliedTo(*base ? **base : PbrMaterial())});
    made->material.name = fs::path(path).stem().stem().string();
    loaded_[path] = made;
    return std::shared_ptr<const PbrMaterial>(made, &made->material);
}

InitResult<Surface> Materials::surfaceOf(const Material& material) {
    InitResult<MaterialChanges> changes = MaterialChanges::load(world_.assets(), material);
    if (!changes) {
        return tl::unexpected(changes.error());
    }

    // A texture shows as it is, unless there is a colour for it.
    Surface surface{.metallic = material.metallic, .roughness = material.roughness, .unlit = material.unlit};
    const bool hasFile = material.details && !material.details->source.value_or("").empty();
    if (material.color || (changes->images[kColorMap] && !hasFile)) {
        surface.color = material.color.value_or(Color()).linear();
    }
    if (!material.details) {
        surface.texture = changes->images[kColorMap];
        return surface;
    }

    const auto layers = std::make_shared<MaterialLayers>();
    if (hasFile) {
        const auto file = load(*material.details->source);
        if (!file) {
            return faultIn("material", "source", file.error());
        }
        layers->file = *file;
    }

    for (const auto& [name, source] : material.details->slots) {
        if (!source.empty()) {
            const auto file = load(source);
            if (!file) {
                return faultIn("material", "slots", file.error());
            }
            layers->slots[name] = *file;
        }
    }

    if (changes->needsOwnMaterial()) {
        layers->changes = std::move(*changes);
    }
    surface.layers = layers;
    return surface;
}

std::shared_ptr<const Fields> Materials::parametersOf(const Value& material) {
    std::shared_ptr<const SurfaceFunction> function;
    if (const std::string_view shader = material["shader"].text(); !shader.empty()) {
        function = world_.assets().load<SurfaceFunction>(shader, loadSurfaceFunction, true).value_or(nullptr);
    } else if (const std::string source(material["source"].text()); !source.empty()) {
        const auto file = load(source);
        function = file ? (*file)->function : nullptr;
    }
    if (!function) {
        return nullptr;
    }

    std::shared_ptr<const Fields>& parameters = shaders_[function].parameters;
    if (!parameters) {
        parameters = std::make_shared<const Fields>(diorama::fieldsOf(*function));
    }
    return parameters;
}

void Materials::noteShaderFault(const std::shared_ptr<const SurfaceFunction>& function,
                                const Diagnostic& fault) {
    std::erase_if(shaders_, [](const auto& each) { return each.first.expired(); });
    if (!std::exchange(shaders_[function].fault, fault)) {
        world_.report(fault);
    }
}

void Materials::check(Diagnostics& out) const {
    for (const auto& [function, facts] : shaders_) {
        if (facts.fault && !function.expired()) {
            out.push_back(*facts.fault);
        }
    }
}

void Materials::advise(Diagnostics& out) const {
    std::erase_if(withSlots_, [&](Entity entity) { return !world_.valid(entity); });

    for (const Entity entity : withSlots_) {
        const auto* material = world_.get<Material>(entity);
        const auto* loaded = world_.get<LoadedModel>(entity);

        // The faces of a shape that is derived come and go as it is cut.
        if (material == nullptr || !material->details || loaded == nullptr ||
            world_.get<Mesh>(entity) == nullptr) {
            continue;
        }

        const Names known = slotsOf(*loaded->model, loaded->variant);
        for (const MaterialSlot& slot : material->details->slots) {
            if (!slot.source.empty() && std::ranges::count(known, slot.name) == 0) {
                out.push_back({.severity = Severity::Warning,
                               .entity = world_.id(entity),
                               .entityName = world_.name(entity),
                               .path = fieldPath("material", "slots"),
                               .message = fmt::format("the mesh has no slot '{}'", slot.name),
                               .fix = suggestAmong(slot.name, known)});
            }
        }
    }
}

} // namespace diorama
