#pragma once

#include "engine/schema/schema.h"

#include "engine/schema/curve.h"
#include <type_traits>
#include <utility>

// Typed fronts over the Schema, for the one function through which a feature registers.

namespace diorama {
namespace detail {

/// Converts between a member and the FieldValue alternative that stands for it.
template <class T>
struct Slot {
    using Plain = T;
    using Stored = std::conditional_t<std::is_enum_v<T>, int, T>;

    static FieldValue read(const T& member) { return static_cast<Stored>(member); }
    static T write(FieldValue value) { return static_cast<T>(std::get<Stored>(std::move(value))); }
};

template <class T>
struct Slot<std::optional<T>> {
    using Plain = T;

    static FieldValue read(const std::optional<T>& member) {
        return member ? Slot<T>::read(*member) : FieldValue();
    }

    static std::optional<T> write(FieldValue value) {
        return value.index() == 0 ? std::nullopt : std::optional(Slot<T>::write(std::move(value)));
    }
};

/// A parameter of an init transform.
template <class Parameter>
struct Input {
    using Type = std::remove_cvref_t<std::remove_pointer_t<Parameter>>;

    static Parameter from(const void* component) {
        if constexpr (std::is_pointer_v<Parameter>) {
            return static_cast<const Type*>(component);
        } else {
            return *static_cast<const Type*>(component);
        }
    }
};

template <class Output>
void deliver(InitResult<Output> result, const InitCall& call) {
    if (result) {
        *static_cast<Output*>(call.outputs.front()) = std::move(*result);
    } else {
        call.failures.push_back(std::move(result.error()));
    }
}

/// The type of a field that holds values like `sample`.
FieldType fieldTypeOf(const FieldValue& sample, const FieldTraits& traits);

} // namespace detail

/// How a T is described, and is turned into a field's value and back. Those below nest to any depth.
template <class T>
struct FieldShape {
    Field field;
    std::function<FieldValue(const T&)> read;
    std::function<T(FieldValue)> write;
};

/// Adds fields that are members of Component.
template <class Component>
class FieldsBuilder {
public:
    explicit FieldsBuilder(Fields& fields) : fields_(fields) {}

    /// The member's initialiser is the field's default.
    template <class T>
    FieldsBuilder& field(std::string name, T Component::*member, FieldTraits traits = {}) {
        using Slot = detail::Slot<T>;
        using Plain = typename Slot::Plain;
        const FieldType type = detail::fieldTypeOf(detail::Slot<Plain>::read(Plain{}), traits);

        fields_.push_back({std::move(traits), std::move(name), type, Slot::read(Component().*member),
                           [member](const void* component) {
                               return Slot::read(static_cast<const Component*>(component)->*member);
                           },
                           [member](void* component, FieldValue value) {
                               static_cast<Component*>(component)->*member = Slot::write(std::move(value));
                           }});
        return *this;
    }

    /// For a list, a record, a curve or a gradient.
    template <class T>
    FieldsBuilder& nested(const std::string& name, T Component::*member, const FieldShape<T>& shape,
                          const FieldTraits& traits = {}) {
        Field& added = fields_.emplace_back(shape.field);
        static_cast<FieldTraits&>(added) = traits;
        added.name = name;
        added.setInitial(shape.read(Component().*member));
        added.get = [member, read = shape.read](const void* component) {
            return read(static_cast<const Component*>(component)->*member);
        };
        added.set = [member, write = shape.write](void* component, FieldValue value) {
            static_cast<Component*>(component)->*member = write(std::move(value));
        };
        return *this;
    }

    FieldsBuilder& field(Field described) {
        fields_.push_back(std::move(described));
        return *this;
    }

private:
    Fields& fields_;
};

/// One number, text, vector, colour or reference, as the item of a list.
template <class T>
FieldShape<T> valueField(const FieldTraits& traits = {}) {
    const FieldValue initial = detail::Slot<T>::read(T{});
    return {{traits, {}, detail::fieldTypeOf(initial, traits), initial},
            detail::Slot<T>::read,
            detail::Slot<T>::write};
}

/// These two describe the shape alone, for data that has no C++ type.
Field listOfItems(Field item);
Field recordOfMembers(Fields members);

template <class T>
FieldShape<std::vector<T>> listField(const FieldShape<T>& item) {
    const auto read = [item](const std::vector<T>& list) {
        std::vector<Value> values;
        values.reserve(list.size());
        for (const T& each : list) {
            values.push_back(item.field.encode(item.read(each)));
        }
        return FieldValue(Value::list(std::move(values)));
    };
    const auto write = [item](const FieldValue& value) {
        std::vector<T> list;
        for (const Value& each : std::get<Value>(value).items()) {
            list.push_back(item.write(item.field.decodeOrDefault(each)));
        }
        return list;
    };
    return {listOfItems(item.field), read, write};
}

/// `describe` gets a FieldsBuilder<T>.
template <class T, class Describe>
FieldShape<T> recordField(Describe describe) {
    Fields members;
    describe(FieldsBuilder<T>(members));
    const Field record = recordOfMembers(std::move(members));

    const auto read = [parts = record.parts](const T& data) {
        Value whole = Value::object({});
        for (const Field& part : *parts) {
            if (Value value = part.encode(part.get(&data)); !value.isNull()) {
                whole = whole.with(part.name, std::move(value));
            }
        }
        return FieldValue(whole);
    };
    const auto write = [parts = record.parts](const FieldValue& value) {
        T data;
        for (const Field& part : *parts) {
            part.set(&data, part.decodeOrDefault(std::get<Value>(value)[part.name]));
        }
        return data;
    };
    return {record, read, write};
}

/// The traits are those of each point's value.
FieldShape<Curve> curveField(const FieldTraits& traits = {});
FieldShape<Gradient> gradientField();

enum class Switchable : bool { No, Yes };

template <class T>
ComponentType componentTypeOf(const std::string& name, const std::string& help, bool derived) {
    return {.name = name,
            .help = help,
            .cppType = typeid(T),
            .derived = derived,
            .switchable = !derived,
            .makePool = [] { return std::make_unique<TypedPool<T>>(); }};
}

template <class T>
FieldsBuilder<T> describeComponent(Schema& schema, const std::string& name, const std::string& help,
                                   Switchable switchable = Switchable::Yes) {
    ComponentType& type = schema.addComponent(componentTypeOf<T>(name, help, false));
    type.switchable = switchable == Switchable::Yes;
    return FieldsBuilder<T>(type.fields);
}

/// A component that is a ListOf<T>.
template <class T>
FieldsBuilder<T> describeList(Schema& schema, const std::string& name, const std::string& help) {
    ComponentType& type = schema.addComponent(componentTypeOf<ListOf<T>>(name, help, false));
    type.switchable = false;
    type.makeItem = [] { return std::make_shared<Item<T>>(); };
    return FieldsBuilder<T>(type.fields);
}

/// Scripts can read any fields that it is given.
template <class T>
FieldsBuilder<T> describeDerived(Schema& schema, const std::string& name) {
    return FieldsBuilder<T>(schema.addComponent(componentTypeOf<T>(name, {}, true)).fields);
}

/// Has entities share equal components of a type, which saves time and memory where few are distinct. A
/// pointer to one then lasts only until the entity writes to it.
template <class T>
void shareEqualComponents(Schema& schema) {
    schema.components[schema.idOf<T>()].copy = [](void* to, const void* from) {
        *static_cast<T*>(to) = *static_cast<const T*>(from);
    };
}

/// The function's signature gives the transform's inputs and its output. A pointer is an optional input.
template <class Output, class... Inputs>
InitTransform& describeTransform(Schema& schema, const std::string& name, const std::string& help,
                                 InitResult<Output> (*derive)(AssetCache&, Inputs...)) {
    const auto run = [derive](const InitCall& call) {
        InitResult<Output> result = [&]<std::size_t... I>(std::index_sequence<I...>) {
            return derive(call.assets, detail::Input<Inputs>::from(call.inputs[I])...);
        }
        (std::index_sequence_for<Inputs...>());

        detail::deliver(std::move(result), call);
    };

    InitTransform& transform = schema.addTransform(
        {name, help, {schema.idOf<typename detail::Input<Inputs>::Type>()...}, {schema.idOf<Output>()}, run});
    const std::array<bool, sizeof...(Inputs)> isOptional{std::is_pointer_v<Inputs>...};
    for (std::size_t i = 0; i < isOptional.size(); ++i) {
        if (isOptional.at(i)) {
            transform.optionalInputs.push_back(transform.inputs[i]);
        }
    }
    return transform;
}

/// For one that takes long. In the editor it runs on a worker, with copies of its inputs, and is pending
/// meanwhile. A game waits for it.
template <class Output, class... Inputs>
void describeCostlyTransform(Schema& schema, const std::string& name, const std::string& help,
                             InitResult<Output> (*derive)(const Inputs&...)) {
    const auto run = [derive](const InitCall& call) {
        auto inputs = [&]<std::size_t... I>(std::index_sequence<I...>) {
            return std::tuple<Inputs...>(*static_cast<const Inputs*>(call.inputs[I])...);
        }
        (std::index_sequence_for<Inputs...>());

        call.job = [derive, inputs = std::move(inputs)] {
            return [result = std::apply(derive, inputs)](const InitCall& later) mutable {
                detail::deliver(std::move(result), later);
            };
        };
    };
    schema.addTransform({name, help, {schema.idOf<Inputs>()...}, {schema.idOf<Output>()}, run});
}

template <class T>
class SystemBuilder {
public:
    explicit SystemBuilder(SystemType& type) : type_(type) {}

    SystemBuilder& step(void (T::*method)(), Step step) {
        step.run = [method](System& system) { (static_cast<T&>(system).*method)(); };
        type_.steps.push_back(std::move(step));
        return *this;
    }

    SystemBuilder& conflictsWith(std::string system) {
        type_.conflicts.push_back(std::move(system));
        return *this;
    }

private:
    SystemType& type_;
};

/// T is made once for each World, from that World, after the systems that were described before it.
template <class T>
SystemBuilder<T> describeSystem(Schema& schema, const std::string& name, const std::string& help) {
    return SystemBuilder<T>(schema.addSystem(
        {.name = name, .help = help, .make = [](World& world) { return std::make_unique<T>(world); }}));
}

} // namespace diorama
