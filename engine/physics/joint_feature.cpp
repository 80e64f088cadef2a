#include "engine/physics/joint_feature.h"

#include "engine/physics/components.h"
#include "engine/schema/describe.h"

namespace diorama {

void addJoints(Schema& schema) {
    const FieldCondition withAxis{"type", {"hinge", "slider"}};
    const FieldCondition withSpring{"type", {"hinge", "slider", "spring"}};
    const auto limit = [&](const char* help) {
        return FieldTraits{.help = help, .step = 0.1, .whenUnset = "none", .onlyIf = withAxis};
    };

    describeComponent<Joint>(schema, "joint",
                             "Connects its body to another body or to the world, in the poses that they have "
                             "when the joint starts.")
        .field("type", &Joint::type,
               {.help = "A hinge turns round the axis, a slider moves along it, a ball turns any way, and a "
                        "spring pulls the anchor back.",
                .choices = {"fixed", "hinge", "slider", "ball", "spring"}})
        .field("other", &Joint::other,
               {.help = "The other body. Without one, the joint holds on to the world."})
        .field("anchor", &Joint::anchor, {.help = "In the entity's own space.", .unit = "m"})
        .field("axis", &Joint::axis,
               {.help = "In the entity's own space.", .onlyIf = {{"type", {"hinge", "slider", "ball"}}}})
        .field(
            "min", &Joint::min,
            limit("How far back it goes: in degrees down to -175 for a hinge, and in metres for a slider."))
        .field("max", &Joint::max, limit("How far on it goes: in degrees up to 175, or in metres."))
        .field("swing", &Joint::swing,
               {.help = "How far its axis tilts to each side.",
                .unit = "°",
                .min = 0,
                .max = 85,
                .step = 0.25,
                .whenUnset = "any",
                .onlyIf = {{"type", {"ball"}}},
                .usual = 45})
        .field("motor", &Joint::motor,
               {.help = "The speed that it is driven at, in degrees or metres a second. At 0 it brakes.",
                .step = 0.1,
                .whenUnset = "none",
                .onlyIf = withAxis})
        .field("force", &Joint::force,
               {.help = "The motor's greatest torque or force, in newton-metres or newtons.",
                .min = 0,
                .step = 1,
                .onlyIf = withAxis})
        .field("stiffness", &Joint::stiffness,
               {.help = "How hard it is pulled back to its start, for each metre or radian. A motor takes "
                        "its place.",
                .min = 0,
                .step = 0.5,
                .whenUnset = "none, or 100 for a spring",
                .onlyIf = withSpring,
                .usual = 100})
        .field("damping", &Joint::damping,
               {.help = "How much the spring resists motion.", .min = 0, .onlyIf = withSpring})
        .field("strength", &Joint::strength,
               {.help = "The force above which the joint breaks. A broken joint is disabled.",
                .unit = "N",
                .min = 0,
                .step = 1,
                .whenUnset = "unbreakable",
                .usual = 1000})
        .field("collide", &Joint::collide, {.help = "Whether the two bodies still collide with each other."});

    schema.events.add({"onJointBreak", "When its joint has broken.", {{"force", DatumType::Number}}});
    schema.policies.add({.name = "joint",
                         .help = "Hangs on a hinge, a slider, a ball or a spring.",
                         .requirements = {"rigidbody"},
                         .components = {"joint"},
                         .systems = {"physics"}});
}

} // namespace diorama
