#include "engine/render/surface_parameters.h"

#include "engine/schema/overloaded.h"

namespace diorama {

namespace {

Field parameterField(const SurfaceParameter& parameter) {
    using Type = SurfaceParameter::Type;
    const glm::vec4& initial = parameter.initial;

    Field field{{.help = parameter.help}, parameter.name, FieldType::Float, initial.x};
    if (parameter.isColor) {
        field.type = FieldType::Color;
        field.initial = Color{{glm::vec3(initial), parameter.type == Type::Vec4 ? initial.a : 1}};
    } else if (parameter.type == Type::Bool) {
        field.type = FieldType::Bool;
        field.initial = initial.x != 0;
    } else if (parameter.type == Type::Vec3) {
        field.type = FieldType::Vec3;
        field.initial = glm::vec3(initial);
    } else if (parameter.type == Type::Vec4) {
        field.type = FieldType::Vec4;
        field.initial = initial;
    }

    if (parameter.range) {
        field.min = parameter.range->x;
        field.max = parameter.range->y;
        field.step = (parameter.range->y - parameter.range->x) / 200;
    }
    return field;
}

glm::vec4 uniformOf(const FieldValue& value) {
    return std::visit(Overloaded{[](bool flag) { return glm::vec4(flag ? 1.0f : 0.0f); },
                                 [](float number) { return glm::vec4(number); },
                                 [](const glm::vec3& vector) { return glm::vec4(vector, 0); },
                                 [](const glm::vec4& vector) { return vector; },
                                 [](const Color& color) { return color.linear(); },
                                 [](const auto& /*other*/) { return glm::vec4(0); }},
                      value);
}

} // namespace

Fields fieldsOf(const SurfaceFunction& function) {
    Fields fields;
    std::ranges::transform(function.parameters, std::back_inserter(fields), parameterField);
    return fields;
}

std::vector<glm::vec4> defaultsOf(const SurfaceFunction& function) {
    std::vector<glm::vec4> values;
    for (const Field& field : fieldsOf(function)) {
        values.push_back(uniformOf(field.initial));
    }
    return values;
}

void setParameters(const SurfaceFunction& function, const Value& written, std::span<glm::vec4> values) {
    for (std::size_t index = 0; index < values.size(); ++index) {
        const SurfaceParameter& parameter = function.parameters[index];
        if (const Value& value = written[parameter.name]; !value.isNull()) {
            values[index] = parameterField(parameter).decode(value).map(uniformOf).value_or(values[index]);
        }
    }
}

} // namespace diorama
