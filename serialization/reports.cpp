#include "serialization/reports.h"

#include "engine/world/snapshot.h"
#include "serialization/json/json_writer.h"

#include <fmt/format.h>

namespace diorama {

std::string dumpJson(const World& world) {
    std::string out = fmt::format("{{\n  \"frame\": {},\n  \"entities\": [", world.frame());
    for (Entity entity = world.firstChild({}); entity; entity = world.next(entity)) {
        out += out.back() == '[' ? "\n    " : ",\n    ";
        appendJson(out, snapshotOf(world, entity));
    }
    return out + "\n  ]\n}\n";
}

std::string diagnosticsJson(std::span<const Diagnostic> diagnostics) {
    const auto textOrNull = [](const std::string& text) { return text.empty() ? Value() : Value(text); };
    const auto numberOrNull = [](int number) { return number == 0 ? Value() : Value(number); };

    std::vector<Value> items;
    for (const Diagnostic& each : diagnostics) {
        std::vector<Value> callers;
        callers.reserve(each.callers.size());
        for (const StackFrame& caller : each.callers) {
            callers.push_back(Value::object(
                {{"file", caller.file}, {"line", caller.line}, {"function", textOrNull(caller.function)}}));
        }

        items.push_back(Value::object({{"severity", nameOf(each.severity)},
                                       {"file", textOrNull(each.file)},
                                       {"line", numberOrNull(each.line)},
                                       {"column", numberOrNull(each.column)},
                                       {"entity", textOrNull(each.entity)},
                                       {"entityName", textOrNull(each.entityName)},
                                       {"field", textOrNull(pathText(each.path))},
                                       {"message", each.message},
                                       {"fix", textOrNull(each.fix)}}));
        if (!callers.empty()) {
            items.back() = items.back().with("callers", Value::list(std::move(callers)));
        }
    }
    return jsonDocument(Value::list(std::move(items)), 1);
}

} // namespace diorama
