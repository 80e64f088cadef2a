#include "assets/model.h"
#include "assets/detail_levels.h"
#include "assets/model_pose.h"
#include <algorithm>

namespace diorama {

Part partOf(Geometry geometry, std::shared_ptr<const PbrMaterial> material) {
    const Aabb bounds = geometry.bounds();
    return {.geometry = std::make_shared<const Geometry>(std::move(geometry)),
            .material = std::move(material),
            .bounds = bounds};
}

Model modelOf(Geometry geometry, PbrMaterial material) {
    geometry.levels = detailLevelsOf(geometry);
    const Part part = partOf(std::move(geometry), std::make_shared<const PbrMaterial>(std::move(material)));
    return {{part}, part.bounds};
}

std::vector<std::string> slotsOf(const Model& model, int variant) {
    std::vector<std::string> names;
    const auto add = [&](const std::string& name) {
        if (!name.empty() && std::ranges::count(names, name) == 0) {
            names.push_back(name);
        }
    };

    for (const Part& part : model.parts) {
        add(part.materialIn(variant)->name);
        if (part.slots) {
            std::ranges::for_each(*part.slots, add, &SlotRun::name);
        }
    }
    return names;
}

const std::string& slotAt(const Part& part, int variant, std::size_t index) {
    return part.slots ? std::ranges::upper_bound(*part.slots, index, {}, &SlotRun::end)->name
                      : part.materialIn(variant)->name;
}

Model withoutJoints(const Model& model, const std::vector<std::size_t>& joints) {
    // A joint comes after its parent.
    std::vector<bool> isHidden(model.nodes.size());
    for (std::size_t joint = 0; joint < isHidden.size(); ++joint) {
        const std::int32_t parent = model.skeleton.parents[joint];
        isHidden[joint] = std::ranges::count(joints, joint) > 0 || (parent >= 0 && isHidden[parent]);
    }

    Model rest{.skeleton = model.skeleton, .nodes = model.nodes, .variants = model.variants};
    for (std::size_t index = 0; index < model.parts.size(); ++index) {
        if (const Part& part = model.parts[index];
            !isHidden[part.deformation ? part.deformation->joint : part.joint]) {
            rest.parts.emplace_back(part).original = index;
        }
    }
    std::ranges::copy_if(model.lights, std::back_inserter(rest.lights),
                         [&](const ModelLight& light) { return !isHidden[light.joint]; });
    rest.bounds = tightBounds(rest);
    return rest;
}

} // namespace diorama
