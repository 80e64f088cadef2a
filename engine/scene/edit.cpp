#include "engine/scene/edit.h"

#include "engine/schema/overloaded.h"

namespace diorama {

std::string_view subjectOf(const Edit& edit) {
    return std::visit(Overloaded{[](const InsertEntity& insert) {
                                     return insert.subtree.empty() ? std::string_view()
                                                                   : insert.subtree.front().entity.id;
                                 },
                                 [](const auto& other) { return std::string_view(other.id); }},
                      edit);
}

PathView pathOf(const Edit& edit) {
    return std::visit(Overloaded{[](const SetValue& set) { return PathView(set.path); },
                                 [](const InsertItem& insert) { return PathView(insert.list); },
                                 [](const RemoveItem& remove) { return PathView(remove.list); },
                                 [](const MoveItem& move) { return PathView(move.list); },
                                 [](const auto&) { return PathView(); }},
                      edit);
}

} // namespace diorama
