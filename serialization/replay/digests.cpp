#include "serialization/replay/digests.h"

#include "assets/digest_of_bytes.h"
#include "serialization/json/json_writer.h"

namespace diorama {

namespace {

struct Digester {
    void operator()(std::monostate /*none*/) {}
    void operator()(const Value& /*nested*/) {}
    void operator()(const std::string& text) { digest = digestOfBytes(text, digest); }
    void operator()(const EntityRef& reference) { (*this)(reference.id); }

    template <class Plain>
    void operator()(const Plain& plain) {
        digest = digestOfBytes({reinterpret_cast<const char*>(&plain), sizeof(plain)}, digest);
    }

    void addFields(const ComponentType& type, const void* data) {
        for (const Field& field : type.fields) {
            if (!field.parts && field.type != FieldType::Table) {
                std::visit(*this, field.get(data));
            }
        }
    }

    std::uint64_t digest = digestOfBytes({});
};

/// Without those that an export changes.
Result<std::string> settingsText(const Project& project) {
    const Value settings = project.settings.without("diorama").without("main").without("editor_plugins");
    return settings.members().empty() ? "" : jsonDocument(settings, 0);
}

} // namespace

std::string digestOfWorld(const World& world) {
    Digester digester;
    for (Entity entity = world.firstChild({}); entity; entity = world.next(entity)) {
        digester(world.name(entity));
        digester(world.active(entity));
        digester(static_cast<bool>(world.nextSibling(entity)));

        for (const ComponentId component : world.recipe(entity).components) {
            const ComponentType& type = world.schema().components[component];
            if (type.isList()) {
                for (const std::shared_ptr<ListItem>& item : world.items(entity, component)) {
                    digester(item->enabled);
                }
            } else if (const void* data = world.data(entity, component);
                       data != nullptr && !type.fields.empty()) {
                digester(world.enabled(entity, component));
                digester.addFields(type, data);
            }
        }
    }
    return fmt::format("{:016x}", digester.digest);
}

std::string digestOfFile(const Project& project, const std::string& path) {
    return (path == kProjectFileName ? settingsText(project) : readWithin(project.root, path))
        .map([](std::string bytes) {
            std::erase(bytes, '\r');
            return fmt::format("{:016x}", digestOfBytes(bytes));
        })
        .value_or("");
}

} // namespace diorama
