#pragma once

#include "tests/support/scenery.h"

namespace diorama {

/// Gives the part of a terrain's height, from 0 to 1, at a sample.
using Relief = std::function<float(glm::ivec2 sample)>;

/// The strokes that give flat ground of so many samples a side that relief.
Value strokesFor(int samples, const Relief& relief);

/// The same as a PNG of 16 bits.
std::string heightmapFor(glm::ivec2 samples, const Relief& relief);

/// An entity "land" with a sample for each metre, from -32 to 32, and heights up to 20 m.
std::string landWith(const Relief& relief, const std::string& fields = {});

/// A box that collides, and has no mesh.
std::string blockAt(const std::string& id, const glm::vec3& position, const glm::vec3& size,
                    const std::string& fields = {});

/// Of the highest mesh at an X and Z, or NaN.
float drawnHeightAt(const World& world, float x, float z);

/// In the world, as `--dump` lists them.
std::vector<glm::vec3> instancesOf(const World& world, const std::string& id);

/// Writes to a component as an edit does.
void configure(World& world, const std::string& id, const std::string& component, const Value& fields);

} // namespace diorama
