#include "engine/history/cause.h"

namespace diorama {

Cause::Cause(const Doer& doer, const World& world)
    : kind(doer.kind), line(doer.line), entity(doer.entity), name(doer.name), file(doer.file),
      entityId(world.id(doer.entity)), entityLabel(world.label(doer.entity)) {}

std::string Cause::place() const {
    const std::string fileName = fs::path(file).filename().string();
    return line > 0 ? fmt::format("{}:{}", fileName, line) : fileName;
}

std::string Cause::text() const {
    const std::string owner = entityLabel.empty() ? "" : fmt::format(" on '{}'", entityLabel);
    switch (kind) {
    case Doer::Kind::Hand:
        return "by hand";
    case Doer::Kind::Loading:
        return fmt::format("by the loading of {}", name);
    case Doer::Kind::System:
        return fmt::format("by the system '{}'", name);
    case Doer::Kind::Script:
        return fmt::format("by {}{}", place(), owner);
    case Doer::Kind::Message:
        return fmt::format("by the message '{}'{}{}{}", name, file.empty() ? "" : " from ", place(), owner);
    case Doer::Kind::Timeline:
        return "by the timeline" + owner;
    case Doer::Kind::Itself:
        return "by itself";
    }
    return {};
}

} // namespace diorama
