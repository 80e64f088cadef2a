#pragma once

#include "engine/schema/color.h"
#include "engine/schema/diagnostic.h"
#include "engine/schema/entity.h"

#include <tl/expected.hpp>

#include "engine/schema/asset_kind.h"
#include <algorithm>
#include <functional>
#include <memory>
#include <variant>

namespace diorama {

class World;

/// Names an entity by its id. Empty for none.
struct EntityRef {
    std::string id;

    bool operator==(const EntityRef&) const = default;
};

/// A field's value as a component holds it. An enum is its index, and an optional field may be empty.
using FieldValue = std::variant<std::monostate, bool, int, float, double, glm::vec2, glm::vec3, glm::vec4,
                                Color, std::string, EntityRef, Value>;

enum class FieldType : unsigned char {
    Bool,
    Int,
    Float,
    Vec2,
    Vec3,
    Vec4,
    Color,
    Text,
    Enum,
    Asset,
    Entity,
    /// An object whose members are declared elsewhere, as a script's properties are.
    Group,

    List,
    Record,
    /// These two are lists of records, in the order of their `time`.
    Curve,
    Gradient,
    /// Data of any shape.
    Table
};

/// Holds while another field of the same component has one of some values.
struct FieldCondition {
    std::string field;
    std::vector<Value> values;
};

/// Makes a number a time in seconds, which the inspector can play and scrub through without changing the
/// scene.
struct FieldTimeline {
    /// The field with options that says what is played.
    std::string subject;
    std::function<float(const World&, Entity)> duration;
};

/// What a field means, beyond its C++ type.
struct FieldTraits {
    std::string help;
    std::string unit;
    /// For a number, or for each number of a vector.
    std::optional<double> min;
    std::optional<double> max;
    /// How far a pixel of dragging moves the number.
    double step = 0.01;
    /// One letter for each number of a vector.
    std::string lanes = "XYZW";
    /// An enum's names, in the order of its values.
    std::vector<std::string> choices;
    std::optional<AssetKind> asset;
    /// What leaving an optional field out means: "the model's own".
    std::string whenUnset;

    /// Without it, the field always has an effect. The inspector leaves out one that has none.
    std::optional<FieldCondition> onlyIf;

    /// For text that names a part of something, such as a model's clip: the names that exist on an entity.
    std::function<std::vector<std::string>(const World&, Entity)> options;
    std::optional<FieldTimeline> timeline;

    /// For an optional field: the value that is in effect on an entity while it is left out, or null.
    std::function<Value(const World&, Entity)> standIn;

    /// The inspector tucks it away until it is set, or asked for.
    bool isAdvanced = false;

    /// A file that holds its component's fields has no use for it.
    bool isOnlyForEntities = false;

    /// For a table of packed texts that only a tool edits. Each member gets a line in the file, in the order
    /// of the keys.
    bool isPacked = false;

    /// For a table: it may also be one number, flag or text.
    bool takesPlainValues = false;

    /// For an optional number: what it most often is while it is left out. Dragging starts from there.
    double usual = 0;
};

struct Field;

using Fields = std::vector<Field>;

struct Field : FieldTraits {
    std::string name;
    FieldType type = FieldType::Float;
    FieldValue initial;
    std::function<FieldValue(const void* component)> get;
    /// Takes only what `decode` gives.
    std::function<void(void* component, FieldValue value)> set;

    /// For a group: its members, given the fields written beside it. Null if they cannot be known.
    std::function<std::shared_ptr<const Fields>(const World&, const Value& siblings)> members;

    /// A record's members, or for a list the one description of its items.
    std::shared_ptr<const Fields> parts;

    bool isList() const { return parts && type != FieldType::Record; }
    const Field& item() const { return parts->front(); }

    /// What lies one step further in, or null.
    const Field* part(std::string_view key) const;

    /// A record hands it on to its members.
    void setInitial(FieldValue value);

    /// Checks type and range. Null gives the default. A nested value comes whole, with all defaults filled
    /// in.
    tl::expected<FieldValue, Diagnostic> decode(const Value& value) const;

    /// The same, but a value that does not fit gives the default.
    FieldValue decodeOrDefault(const Value& value) const { return decode(value).value_or(initial); }

    Value encode(const FieldValue& value) const;
};

/// Null if there is none of that name.
const Field* findField(const Fields& fields, std::string_view name);

/// The same for a name that is followed by steps into a nested field.
const Field* findField(const Fields& fields, PathView path);

} // namespace diorama
