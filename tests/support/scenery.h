#pragma once

#include "tests/support/samples.h"

namespace diorama {

/// An entity with that id, one policy, a position, and these fields in the component of the policy's name.
std::string placed(const std::string& id, const std::string& policy, const glm::vec3& position,
                   const std::string& fields = {}, const glm::vec3& rotation = {});

/// A matt box.
std::string slab(const std::string& id, const glm::vec3& position, const glm::vec3& size,
                 const std::string& material = "'color': '#cccccc'");

/// A room that is 6 m by 6 m inside and 3 m high, with walls of 20 cm and its floor at 0. The wall at -X is
/// red. The one at +X has a window of 2 m by 1.4 m, which the last entity, 'shutter', closes.
Names redRoom();

} // namespace diorama
