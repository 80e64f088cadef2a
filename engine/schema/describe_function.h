#pragma once

#include "engine/schema/schema.h"

#include <tuple>
#include <type_traits>

namespace diorama {

namespace detail {

/// Converts between a parameter or result and the Datum that stands for it.
template <class T>
struct Passed {
    static Parameter describe(std::string name) {
        return {std::move(name), static_cast<DatumType>(Datum(std::in_place_type<T>).index())};
    }

    static const T& read(const Datum& datum) { return std::get<T>(datum); }

    static std::vector<Parameter> describeResults() { return {describe({})}; }
    static void write(T value, std::span<Datum> results) { results.front().emplace<T>(std::move(value)); }
};

template <class T>
struct Passed<std::optional<T>> {
    static Parameter describe(std::string name) {
        return {std::move(name), Passed<T>::describe({}).type, true};
    }

    static std::optional<T> read(const Datum& datum) {
        return datum.index() == 0 ? std::nullopt : std::optional(std::get<T>(datum));
    }

    static std::vector<Parameter> describeResults() {
        std::vector<Parameter> results = Passed<T>::describeResults();
        for (Parameter& result : results) {
            result.optional = true;
        }
        return results;
    }

    static void write(std::optional<T> value, std::span<Datum> results) {
        if (value) {
            Passed<T>::write(std::move(*value), results);
        }
    }
};

template <class... T>
struct Passed<std::tuple<T...>> {
    static std::vector<Parameter> describeResults() { return {Passed<T>::describe({})...}; }

    static void write(const std::tuple<T...>& values, std::span<Datum> results) {
        std::size_t next = 0;
        std::apply([&](const T&... value) { (Passed<T>::write(value, results.subspan(next++)), ...); },
                   values);
    }
};

} // namespace detail

/// Lets scripts call a function. Its signature gives the types, and a `const World&` says that it only reads.
template <class Output, class AnyWorld, class... Inputs>
void describeFunction(Schema& schema, const std::string& name, const Names& parameters,
                      const std::string& help, Output (*function)(AnyWorld&, Inputs...)) {
    static_assert(sizeof...(Inputs) <= Function::kMostParameters);
    Function described{.name = name, .help = help, .changesWorld = !std::is_const_v<AnyWorld>};

    if constexpr (!std::is_void_v<Output>) {
        described.results = detail::Passed<Output>::describeResults();
    }

    [&]<std::size_t... I>(std::index_sequence<I...>) {
        described.parameters = {detail::Passed<std::decay_t<Inputs>>::describe(parameters.at(I))...};
        described.call = [function](World& world, [[maybe_unused]] std::span<const Datum> arguments,
                                    [[maybe_unused]] std::span<Datum> results) {
            const auto call = [&] {
                return function(world, detail::Passed<std::decay_t<Inputs>>::read(arguments[I])...);
            };
            if constexpr (std::is_void_v<Output>) {
                call();

            } else {
                detail::Passed<Output>::write(call(), results);
            }
        };
    }
    (std::index_sequence_for<Inputs...>());

    schema.functions.add(std::move(described));
}

} // namespace diorama
