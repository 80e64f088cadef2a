#include "engine/schema/describe.h"

#include "engine/schema/overloaded.h"

namespace diorama {
namespace {

/// For a struct that is one list of keys in time.
template <class T, class Key>
FieldShape<T> keyedField(FieldType type, std::vector<Key> T::*keys, const FieldShape<Key>& key) {
    const FieldShape<std::vector<Key>> list = listField(key);
    FieldShape<T> shape{list.field, [=](const T& data) { return list.read(data.*keys); },
                        [=](FieldValue value) { return T{list.write(std::move(value))}; }};
    shape.field.type = type;
    shape.field.initial = shape.read(T());
    return shape;
}

} // namespace

FieldType detail::fieldTypeOf(const FieldValue& sample, const FieldTraits& traits) {
    return std::visit(
        Overloaded{
            [](std::monostate) { return FieldType::Text; }, [](bool) { return FieldType::Bool; },
            [&](int) { return traits.choices.empty() ? FieldType::Int : FieldType::Enum; },
            [](float) { return FieldType::Float; }, [](double) { return FieldType::Float; },
            [](const Value&) { return FieldType::Group; }, [](const glm::vec3&) { return FieldType::Vec3; },
            [](const glm::vec2&) { return FieldType::Vec2; },
            [](const glm::vec4&) { return FieldType::Vec4; }, [](const Color&) { return FieldType::Color; },
            [&](const std::string&) { return traits.asset ? FieldType::Asset : FieldType::Text; },
            [](const EntityRef&) { return FieldType::Entity; }},
        sample);
}

Field listOfItems(Field item) {
    Field list{{}, {}, FieldType::List, Value::list({})};
    list.parts = std::make_shared<const Fields>(Fields{std::move(item)});
    return list;
}

Field recordOfMembers(Fields members) {
    Field record{{}, {}, FieldType::Record};
    record.parts = std::make_shared<const Fields>(std::move(members));
    record.initial = record.decode(Value::object({})).value();
    return record;
}

FieldShape<Curve> curveField(const FieldTraits& traits) {
    return keyedField(
        FieldType::Curve, &Curve::points, recordField<Curve::Point>([&](FieldsBuilder<Curve::Point> fields) {
            fields.field("time", &Curve::Point::time).field("value", &Curve::Point::value, traits);
        }));
}

FieldShape<Gradient> gradientField() {
    return keyedField(FieldType::Gradient, &Gradient::stops,
                      recordField<Gradient::Stop>([](FieldsBuilder<Gradient::Stop> fields) {
                          fields.field("time", &Gradient::Stop::time).field("color", &Gradient::Stop::color);
                      }));
}

} // namespace diorama
