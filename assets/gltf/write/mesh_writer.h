#pragma once

#include "assets/gltf/write/material_writer.h"
#include <map>

namespace diorama::gltf {

/// Writes each distinct mesh once, however many nodes have it.
class MeshWriter {
public:
    MeshWriter(const RawModel& model, Output& output) : output_(output), materials_(model, output) {}

    /// For a node with primitives.
    int add(const RawNode& node);

private:
    /// What a primitive needs of its geometry, beyond what that has to offer by itself.
    struct Needs {
        bool uv = false;
        bool secondUv = false;
        bool influences = false;
        std::size_t morphCount = 0;

        auto operator<=>(const Needs&) const = default;
    };

    const Json& primitiveOf(const Geometry& geometry, const Needs& needs);
    Json attributesOf(const Geometry& geometry, const Needs& needs);
    Json targetsOf(const Geometry& geometry, std::size_t count, bool withNormals);

    Output& output_;
    MaterialWriter materials_;

    std::map<std::pair<const Geometry*, Needs>, Json> primitives_;

    /// By each primitive's entry above, and its material.
    std::map<std::vector<std::pair<const Json*, int>>, int> meshes_;
};

} // namespace diorama::gltf
