#include "engine/schema/path.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace diorama {

Path componentPath(std::string component) {
    return {kComponentsKey, std::move(component)};
}

Path fieldPath(std::string component, std::string field) {
    return {kComponentsKey, std::move(component), std::move(field)};
}

Path operator/(Path path, std::string step) {
    path.push_back(std::move(step));
    return path;
}

std::string pathText(PathView path) {
    const bool insideComponent = path.size() > 1 && path.front() == kComponentsKey;
    return fmt::to_string(fmt::join(path.subspan(insideComponent ? 1 : 0), "."));
}

std::string itemKey(const Value& item, std::size_t index) {
    const Value key = item["key"];
    return key.isText() ? std::string(key.text()) : std::to_string(index);
}

std::optional<std::size_t> findItem(const Value& list, std::string_view key) {
    for (std::size_t index = 0; index < list.items().size(); ++index) {
        if (itemKey(list.items()[index], index) == key) {
            return index;
        }
    }
    return std::nullopt;
}

const Value* findAt(const Value& root, PathView path) {
    const Value* value = &root;
    for (const std::string& step : path) {
        const std::optional<std::size_t> item = findItem(*value, step);
        value = item ? &value->items()[*item] : value->find(step);
        if (value == nullptr) {
            break;
        }
    }
    return value;
}

Value withValueAt(const Value& root, PathView path, const std::optional<Value>& value,
                  std::string_view before) {
    if (path.empty()) {
        return value.value_or(Value());
    }
    if (!value && findAt(root, path) == nullptr) {
        return root;
    }

    const std::string& step = path.front();
    const PathView rest = path.subspan(1);

    if (const std::optional<std::size_t> index = findItem(root, step)) {
        std::vector<Value> items(root.items().begin(), root.items().end());
        items[*index] = withValueAt(items[*index], rest, value, before);
        return Value::list(std::move(items));
    }
    if (rest.empty()) {
        return value ? root.with(step, *value, before) : root.without(step);
    }
    return root.with(step, withValueAt(root[step], rest, value, before));
}

} // namespace diorama
