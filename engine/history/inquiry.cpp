#include "engine/history/inquiry.h"

namespace diorama {

namespace {

/// The series that holds what is at a path, and the rest of the way within its values.
struct Lookup {
    const Series* series = nullptr;
    const Field* field = nullptr;
    PathView rest;

    Value valueAfter(std::size_t changes) const {
        const Value whole = (field != nullptr ? *field : Field()).encode(series->valueAfter(changes));
        const Value* part = findAt(whole, rest);
        return part != nullptr ? *part : Value();
    }
};

Lookup lookUp(const Schema& schema, const EntityLog& log, PathView path) {
    constexpr std::array kOwnKeys{"active", "name", "policies", "parent"};
    if (const PartLog* own = log.part(PartLog::kEntityItself); own != nullptr && path.size() == 1) {
        const auto key = std::ranges::find(kOwnKeys, path.front());
        return {key != kOwnKeys.end() ? &own->series[key - kOwnKeys.begin()] : nullptr};
    }

    const ComponentType* type = path.size() > 2 ? schema.authored(path[1]) : nullptr;
    const PartLog* part = type != nullptr ? log.part(type->id) : nullptr;
    if (part == nullptr) {
        return {};
    }
    if (type->isList()) {
        return {&part->series.front(), nullptr, path.subspan(2)};
    }
    if (const Field* field = type->field(path[2])) {
        return {&part->series[field - type->fields.data()], field, path.subspan(3)};
    }
    return {path[2] == kEnabledKey ? &part->series.back() : nullptr};
}

} // namespace

std::vector<FieldChange> Inquiry::changesOf(std::string_view id, PathView path, std::size_t most,
                                            FrameNumber since) const {
    const EntityLog* log = history_->logOf(id, frame_);
    const Lookup found = log != nullptr ? lookUp(history_->world().schema(), *log, path) : Lookup();

    if (found.series == nullptr) {
        return {};
    }

    std::vector<FieldChange> changes;
    for (std::size_t count = found.series->countUpTo(frame_);
         count > 0 && changes.size() < most && found.series->frameOf(count - 1) >= since; --count) {
        if (Value value = found.valueAfter(count); value != found.valueAfter(count - 1)) {
            changes.push_back(
                {found.series->frameOf(count - 1), std::move(value), &found.series->causeOf(count - 1)});
        }
    }
    return changes;
}

std::optional<FieldChange> Inquiry::lastChangeOf(std::string_view id, PathView path) const {
    const std::vector<FieldChange> changes = changesOf(id, path, 1);
    return changes.empty() ? std::nullopt : std::optional(changes.front());
}

std::optional<FieldChange> Inquiry::originOf(const Obstacle& obstacle, const World& world,
                                             const Path& component) const {
    return lastChangeOf(world.id(obstacle.cause),
                        obstacle.kind == Obstacle::Kind::Disabled ? component / kEnabledKey : Path{"active"});
}

std::string Inquiry::textOf(const Obstacle& obstacle, const World& world, const Path& component) const {
    const std::optional<FieldChange> origin = originOf(obstacle, world, component);
    if (!origin) {
        return obstacle.text(world);
    }
    if (!obstacle.error.empty()) {
        return fmt::format("it stopped in frame {} at an error: {}", origin->frame, obstacle.error);
    }
    if (obstacle.kind == Obstacle::Kind::InactiveAncestor) {
        return fmt::format("its ancestor '{}' was deactivated {}", world.label(obstacle.cause),
                           origin->text());
    }
    return (obstacle.kind == Obstacle::Kind::Disabled ? "it was disabled " : "its entity was deactivated ") +
           origin->text();
}

std::string Inquiry::lifeOf(std::string_view id) const {
    const EntityLog* log = history_->logOf(id, frame_);
    std::string text;
    if (log != nullptr && log->creator) {
        text = "created " + FieldChange{log->created, {}, log->creator.get()}.text();
    }
    if (log != nullptr && log->destroyer) {
        text += (text.empty() ? "destroyed " : ", and destroyed ") +
                FieldChange{log->destroyed, {}, log->destroyer.get()}.text();
    }
    return text;
}

std::vector<FrameNumber> Inquiry::framesOfChanges(std::string_view id) const {
    const EntityLog* log = history_->logOf(id, frame_);
    if (log == nullptr) {
        return {};
    }

    std::vector<FrameNumber> frames;
    if (log->creator) {
        frames.push_back(log->created);
    }
    if (log->destroyer) {
        frames.push_back(log->destroyed);
    }
    for (const std::unique_ptr<PartLog>& part : log->parts) {
        for (const Series& series : part->series) {
            for (std::size_t change = 0; change < series.count(); ++change) {
                // A clock would hide all else.
                if (series.causeOf(change).kind != Doer::Kind::Itself) {
                    frames.push_back(series.frameOf(change));
                }
            }
        }
    }
    return frames;
}

} // namespace diorama
