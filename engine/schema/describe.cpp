#include "engine/schema/describe.h"

#include "engine/schema/overloaded.h"

namespace diorama::detail {

FieldType fieldTypeOf(const FieldValue& sample, const FieldTraits& traits) {
    return std::visit(
        Overloaded{
            [](std::monostate) { return FieldType::Text; }, [](bool) { return FieldType::Bool; },
            [&](int) { return traits.choices.empty() ? FieldType::Int : FieldType::Enum; },
            [](float) { return FieldType::Float; }, [](double) { return FieldType::Float; },
            [](const Value&) { return FieldType::Group; }, [](const glm::vec3&) { return FieldType::Vec3; },
            [](const glm::vec4&) { return FieldType::Vec4; }, [](const Color&) { return FieldType::Color; },
            [&](const std::string&) { return traits.asset ? FieldType::Asset : FieldType::Text; },
            [](const EntityRef&) { return FieldType::Entity; }},
        sample);
}

} // namespace diorama::detail
