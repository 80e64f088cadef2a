#pragma once

#include "engine/render/clusters.h"
#include "engine/render/gl/program.h"
#include "engine/render/gl/table.h"

namespace diorama::gl {

/// A view's lamps, and which of them reach each cluster, as lights.glsl reads them.
class LampTable {
public:
    /// `shadows` has a vector for each lamp.
    void fill(const View& view, std::span<const PlacedLight> lamps, std::span<const glm::vec4> shadows);

    void supply(const Program& program, const View& view) const;

private:
    Clusters clusters_;
    std::vector<glm::vec4> entries_;
    std::size_t firstItem_ = 0;
    Table table_;
};

} // namespace diorama::gl
