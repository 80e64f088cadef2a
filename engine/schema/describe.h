#pragma once

#include "engine/schema/schema.h"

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

/// The type of a field that holds values like `sample`.
FieldType fieldTypeOf(const FieldValue& sample, const FieldTraits& traits);

} // namespace detail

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

    FieldsBuilder& field(Field described) {
        fields_.push_back(std::move(described));
        return *this;
    }

private:
    Fields& fields_;
};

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

template <class T>
void describeDerived(Schema& schema, const std::string& name) {
    schema.addComponent(componentTypeOf<T>(name, {}, true));
}

/// The function's signature gives the transform's inputs and its output. A pointer is an optional input.
template <class Output, class... Inputs>
void describeTransform(Schema& schema, const std::string& name, const std::string& help,
                       InitResult<Output> (*derive)(AssetCache&, Inputs...)) {
    const auto run = [derive](const InitCall& call) {
        InitResult<Output> result = [&]<std::size_t... I>(std::index_sequence<I...>) {
            return derive(call.assets, detail::Input<Inputs>::from(call.inputs[I])...);
        }
        (std::index_sequence_for<Inputs...>());

        if (result) {
            *static_cast<Output*>(call.outputs.front()) = std::move(*result);
        } else {
            call.failures.push_back(std::move(result.error()));
        }
    };

    InitTransform& transform = schema.transforms.add(
        {name, help, {schema.idOf<typename detail::Input<Inputs>::Type>()...}, {schema.idOf<Output>()}, run});
    const std::array<bool, sizeof...(Inputs)> isOptional{std::is_pointer_v<Inputs>...};
    for (std::size_t i = 0; i < isOptional.size(); ++i) {
        if (isOptional.at(i)) {
            transform.optionalInputs.push_back(transform.inputs[i]);
        }
    }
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
    return SystemBuilder<T>(schema.systems.add(
        {.name = name, .help = help, .make = [](World& world) { return std::make_unique<T>(world); }}));
}

} // namespace diorama
