#pragma once

#include "tests/support/playing.h"

#include <glm/glm.hpp>
#include <random>

namespace diorama {

/// A frame rate of 0 jitters between 20 and 200 frames a second.
inline constexpr std::array kFrameRates{24.0, 30.0, 59.9, 60.0, 75.0, 144.0, 0.0};

/// A floor whose top is at height 0.
inline constexpr const char* kGround =
    "{'id': 'floor', 'name': 'floor', 'policies': ['render', 'collider'], 'components': {'transform': "
    "{'position': [0, -1, 0], 'scale': [60, 2, 60]}}}";

inline constexpr const char* kScripted = "'script': [{'source': 'a.lua'}]";

/// An entity with a mesh and one further policy, and a comma before it.
std::string thing(const std::string& id, const std::string& policy, const std::string& transform,
                  const std::string& components = {}, const std::string& parent = {});

/// The same without a mesh.
std::string group(const std::string& id, const std::string& policy, const std::string& transform,
                  const std::string& components = {}, const std::string& parent = {});

/// A scripted rigid body with a sphere for its collider. `rigidbody` has further fields of that component.
std::string ball(const std::string& id, const std::string& position, double width,
                 const std::string& rigidbody = {});

/// A scripted character called "hero", two metres tall.
std::string walker(const std::string& at = "[0, 1, 0]", const std::string& parent = {});

/// A flat or hilly mesh of squares, centred on the origin, as a glTF file.
std::string gridGltf(int squares, float width, float hills = 0);

/// A game for physics, whose one script is a.lua.
class Yard : public Playing {
public:
    explicit Yard(const std::string& things, const std::string& script = "return {}",
                  const std::string& ground = kGround, Files files = {});

    /// Plays for exactly that long, and calls `afterFrame` after each frame. Gives what was printed.
    Names play(double seconds, double frameRate = 60, const std::function<void()>& afterFrame = {});

    glm::vec3 placeOf(const std::string& id) const;
    glm::vec3 velocityOf(const std::string& id) const {
        return std::get<glm::vec3>(call("entity:velocity", id));
    }
    glm::vec3 spinOf(const std::string& id) const {
        return std::get<glm::vec3>(call("entity:angularVelocity", id));
    }
    bool isGrounded(const std::string& id) const { return std::get<bool>(call("entity:isGrounded", id)); }

    /// Calls an entity's function as a script would, and gives its first result.
    Datum call(const std::string& function, const std::string& id, const Datum& argument = {},
               const Datum& second = {}) const;
    void setEnabled(const std::string& id, const std::string& component, bool enabled) const;

private:
    std::minstd_rand jitter_;
};

/// Empty if they are that close, and otherwise a text with both.
std::string mismatch(const glm::vec3& got, const glm::vec3& wanted, float within);
std::string mismatch(double got, double wanted, double within);

#define VERIFY_NEAR(...) QCOMPARE(QString::fromStdString(mismatch(__VA_ARGS__)), QString())

} // namespace diorama
