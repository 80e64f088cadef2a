#pragma once

#include "assets/geometry.h"
#include "assets/pbr_material.h"
#include "assets/skeleton.h"

#include <optional>

namespace diorama {

/// How a part follows a pose, other than as a whole.
struct Deformation {
    std::shared_ptr<const Geometry> unposed;

    /// Its skin, within the skeleton's bindings. It has none if the count is 0.
    std::size_t firstBinding = 0;
    std::size_t bindingCount = 0;

    /// Within a pose's morph weights.
    std::size_t firstWeight = 0;

    /// Around the unposed vertices that each binding moves, however they morph. Without a skin, one around
    /// all.
    std::vector<Aabb> reach;

    /// The node that has the mesh.
    std::size_t joint = 0;
};

/// Some of a part's triangles, which follow those of the run before.
struct SlotRun {
    std::string name;

    /// Among the geometry's indices.
    std::size_t end = 0;
};

struct Part {
    /// In the rest pose.
    std::shared_ptr<const Geometry> geometry;
    std::shared_ptr<const PbrMaterial> material;

    /// From the geometry's space to the model's, in the rest pose.
    glm::mat4 placement{1};

    /// Around the geometry, in its own space.
    Aabb bounds;

    /// The joint that carries it, or -1, and its place on that joint.
    std::int32_t joint = -1;
    glm::mat4 onJoint{1};

    std::shared_ptr<const Deformation> deformation;

    /// One for each of the model's variants, or null if it looks the same in all.
    std::shared_ptr<const std::vector<std::shared_ptr<const PbrMaterial>>> variantMaterials;

    /// Where its triangles belong to several slots. Without them, its slot has the name of its material.
    std::shared_ptr<const std::vector<SlotRun>> slots;

    /// In a copy of a model that lacks some parts: its place among all of them.
    std::optional<std::size_t> original;

    /// A negative variant is the usual look.
    const std::shared_ptr<const PbrMaterial>& materialIn(int variant) const {
        return variant >= 0 && variantMaterials ? (*variantMaterials)[variant] : material;
    }
};

enum class LightType : std::uint8_t { Directional, Point, Spot };

/// A light that came with a model, in the units of the `light` component.
struct ModelLight {
    std::size_t joint = 0;
    LightType type = LightType::Point;

    /// Linear.
    glm::vec3 color{1};
    float intensity = 1;
    float range = 0;
    float angle = 90;
    float softness = 1;
};

struct ModelCamera {
    std::size_t joint = 0;

    /// The height of an orthographic camera's view.
    std::optional<float> size;
    float fov = 60;
    float nearPlane = 0.1f;
    float farPlane = 1000;
};

/// Why a model that has loaded does not look as it should.
struct ModelProblem {
    /// Otherwise the file is sound, and uses something that is not drawn.
    bool isError = false;
    std::string message;
};

struct Model;

/// What a joint of the skeleton is besides.
struct ModelNode {
    /// Its name, or its index as text if no name tells it apart.
    std::string key;
    bool isInScene = true;

    /// In the rest pose: within its parent, and within the model.
    glm::mat4 local{1};
    glm::mat4 placement{1};

    /// Its own mesh alone, in its own space. Null if it has none.
    std::shared_ptr<const Model> piece;

    /// Of its morph targets, if the file gives them.
    std::vector<std::string> morphNames;
};

struct Model {
    std::vector<Part> parts;
    Aabb bounds;

    Skeleton skeleton;

    /// One for each joint.
    std::vector<ModelNode> nodes;
    std::vector<Clip> clips;
    std::vector<ModelLight> lights;
    std::vector<ModelCamera> cameras;

    /// The names of its material variants.
    std::vector<std::string> variants;
    std::vector<ModelProblem> problems;
};

/// A part that stands at the model's origin, with its bounds measured.
Part partOf(Geometry geometry, std::shared_ptr<const PbrMaterial> material);

/// A model of one part.
Model modelOf(Geometry geometry, PbrMaterial material);

/// The names under which a model's materials can be replaced, each once.
std::vector<std::string> slotsOf(const Model& model, int variant);

/// The slot of the triangle at an index of a part's geometry.
const std::string& slotAt(const Part& part, int variant, std::size_t index);

/// A copy without its clips, and without the meshes and lights of some joints and their descendants.
Model withoutJoints(const Model& model, const std::vector<std::size_t>& joints);

} // namespace diorama
