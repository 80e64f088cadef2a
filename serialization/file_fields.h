#pragma once

#include "assets/json_strings.h"
#include "engine/world/world.h"

namespace diorama {

/// Gives all that is written for an entity. It is asked only for a script's properties.
using EntityValues = std::function<Value()>;

/// Whether the text at a path from an entity names a file, as the Schema or a script's declarations say. A
/// step into a list is the item's key or its index. The properties of a script that cannot be loaded may all
/// be files.
bool namesFile(const World& world, const EntityValues& entity, PathView path);

/// The same for the strings in the text of a scene or of diorama.json.
class FileFields {
public:
    FileFields(const World& world, std::string_view json) : world_(world), json_(json) {}

    bool inScene(const JsonString& string);
    static bool inSettings(const JsonString& string);
    static bool inComponentFile(const ComponentType& type, const JsonString& string);

private:
    Value entityAt(std::size_t index);

    const World& world_;
    std::string_view json_;

    /// Read when it is first needed.
    std::optional<Value> entities_;
};

} // namespace diorama
