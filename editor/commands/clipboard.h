#pragma once

#include "editor/model/entity_source.h"

namespace diorama {

// The system clipboard holds entities as a scene's JSON, and a component as {"NAME": VALUES}.

void copyEntities(const EntitySource& source, const Ids& ids);
/// Says through `notice` why it can't.
void pasteEntities(EntitySource& source);

void copyComponent(const EntitySource& source, const std::string& id, const std::string& component);
/// What the clipboard holds for that component, if anything.
std::optional<Value> copiedComponent(const std::string& component);

} // namespace diorama
