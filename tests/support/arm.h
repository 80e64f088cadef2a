#pragma once

#include <string>

namespace diorama {

/// A glTF model whose joints "shoulder", "elbow" and "hand" stand a metre apart along Y, under the node
/// "rig". It has a skinned strip with one morph target, a rigid "badge" on the hand, and these clips of one
/// second:
///   bend    the elbow turns by 170 degrees about Z
///   lean    the shoulder moves 2 m along X
///   snap    the same, in one step at the end
///   swoop   the same, as a spline that starts at 4 m/s and ends at rest
///   "4"     the morph target, which moves the strip 1 m along Z, goes from 0 to 1
std::string armGltf();

/// An entity "arm" with that model as arm.gltf, and more of its components.
std::string armEntity(const std::string& animator, const std::string& policy = "'animation'",
                      const std::string& components = {});

} // namespace diorama
