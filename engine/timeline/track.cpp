#include "engine/timeline/track.h"

#include "engine/spatial/transform.h"
#include "engine/world/follow.h"
#include "engine/world/snapshot.h"

#include <fmt/ranges.h>
#include <glm/gtc/quaternion.hpp>

namespace diorama {

namespace {

template <class T>
T withinRange(const T& value, const Field& field) {
    // An ease may overshoot.
    using Number = std::conditional_t<std::is_same_v<T, double>, double, float>;
    return glm::clamp(value, T(static_cast<Number>(field.min.value_or(-1e30))),
                      T(static_cast<Number>(field.max.value_or(1e30))));
}

glm::vec3 turnedBetween(const glm::vec3& from, const glm::vec3& to, float part) {
    const auto turnOf = [](const glm::vec3& degrees) {
        return glm::quat_cast(Transform{.rotation = degrees}.matrix());
    };
    const glm::vec3 near = from + (glm::mod(to - from + 180.0f, 360.0f) - 180.0f) * part;

    // About one axis the angles themselves are exact, and half a turn goes the way that the keys say.
    const glm::bvec3 moves = glm::notEqual(from, to);
    if (static_cast<int>(moves.x) + static_cast<int>(moves.y) + static_cast<int>(moves.z) == 1) {
        return glm::any(glm::greaterThan(glm::abs(to - from), glm::vec3(180))) ? near
                                                                               : glm::mix(from, to, part);
    }
    return Transform::anglesNear(glm::mat3_cast(glm::slerp(turnOf(from), turnOf(to), part)), near);
}

} // namespace

float Timeline::duration() const {
    float last = 0;
    for (const TimelineTrack& track : tracks) {
        for (const TimelineKey& key : track.keys) {
            last = std::max(last, key.time);
        }
    }
    for (const TimelineEvent& event : events) {
        last = std::max(last, event.time);
    }
    return length.value_or(last);
}

Path pathOfTrack(std::string_view field) {
    Path path{field == "active" ? "active" : kComponentsKey};
    for (std::size_t start = 0; field != "active" && start <= field.size();) {
        const std::size_t end = std::min(field.find('.', start), field.size());
        path.emplace_back(field.substr(start, end - start));
        start = end + 1;
    }
    return path;
}

std::string trackNameOf(const Path& path) {
    return fmt::to_string(fmt::join(path.begin() + (path.size() > 1 ? 1 : 0), path.end(), "."));
}

Result<BoundTrack> BoundTrack::bind(const World& world, Entity owner, const TimelineTrack& track) {
    BoundTrack bound;
    bound.target_ = track.target.id.empty() ? owner : world.find(track.target.id);
    bound.path_ = pathOfTrack(track.field);
    if (!bound.target_) {
        return failure("its target is gone");
    }

    const Path& path = bound.path_;
    const Value components = authoredFormOf(world, bound.target_).components;
    if (path.size() > 1) {
        bound.component_ = world.schema().authored(path[1]);
        if (bound.component_ == nullptr || path.size() < 3) {
            return failure("it is no field, such as 'transform.position', 'light.enabled' or 'active'{}",
                           thenSuggest(bound.component_ == nullptr
                                           ? world.schema().components.suggestionFor(path[1])
                                           : ""));
        }
        if (world.data(bound.target_, bound.component_->id) == nullptr) {
            return failure("'{}' has no {}", world.label(bound.target_), path[1]);
        }
    }

    const std::size_t flagDepth = bound.component_ != nullptr && bound.component_->isList() ? 4 : 3;
    const bool isFlag = path.size() == 1 || (path.size() == flagDepth && path.back() == kEnabledKey &&
                                             (bound.component_->switchable || bound.component_->isList()));
    bound.field_ = isFlag ? std::make_shared<const Field>(Field{{}, path.back(), FieldType::Bool, true})
                          : world.fieldAt(path, components);
    if (!bound.field_) {
        return failure("{} has no such field{}", path[1],
                       thenSuggest(bound.component_->suggestField(path[2])));
    }

    bound.turnsTheShortWay_ =
        !track.spin && bound.field_->type == FieldType::Vec3 && bound.field_->unit == "°";
    for (const TimelineKey& key : track.keys) {
        auto value = bound.field_->decode(key.value);
        if (!value) {
            return failure("the key at {} s: {}", key.time, value.error().explanation());
        }
        bound.keys_.push_back({key.time, std::move(*value), key.ease});
    }
    std::ranges::stable_sort(bound.keys_, {}, &Key::time);
    return bound;
}

std::optional<FieldValue> BoundTrack::valueAt(float time) const {
    if (keys_.empty()) {
        return std::nullopt;
    }

    const auto next = std::ranges::upper_bound(keys_, time, {}, &Key::time);
    if (next == keys_.begin() || next == keys_.end()) {
        return (next == keys_.begin() ? keys_.front() : keys_.back()).value;
    }

    const Key& last = *(next - 1);
    return between(last.value, next->value, eased(last.ease, (time - last.time) / (next->time - last.time)));
}

FieldValue BoundTrack::between(const FieldValue& from, const FieldValue& to, float part) const {
    if (from.index() != to.index() || part == 0 || field_->type == FieldType::Enum) {
        return from;
    }
    if (turnsTheShortWay_) {
        return turnedBetween(std::get<glm::vec3>(from), std::get<glm::vec3>(to), part);
    }

    return std::visit(
        [&]<class T>(const T& start) -> FieldValue {
            const T& end = std::get<T>(to);
            if constexpr (std::is_same_v<T, int>) {
                return static_cast<int>(std::round(withinRange(glm::mix<double>(start, end, part), *field_)));
            } else if constexpr (std::is_same_v<T, Color>) {
                return Color{glm::clamp(glm::mix(start.rgba, end.rgba, part), 0.0f, 1.0f)};
            } else if constexpr (std::is_floating_point_v<T> || requires { start.x; }) {
                return withinRange<T>(start + (end - start) * part, *field_);
            } else {
                return start;
            }
        },
        from);
}

void BoundTrack::apply(World& world, float time) {
    // A text is not copied until its key has come.
    const auto next = std::ranges::upper_bound(keys_, time, {}, &Key::time);
    if (keys_.empty() || !world.valid(target_) ||
        (field_->type >= FieldType::Text &&
         written_ == (next == keys_.begin() ? *next : *(next - 1)).value)) {
        return;
    }

    if (std::optional<FieldValue> value = valueAt(time); value != written_) {
        written_ = std::move(value);
        write(world, *written_);
    }
}

void BoundTrack::write(World& world, const FieldValue& value) const {
    if (component_ == nullptr) {
        world.setActive(target_, std::get<bool>(value));
    } else if (world.data(target_, component_->id) == nullptr) {
        return;
    } else if (path_.size() == 3 && path_.back() == kEnabledKey) {
        world.setEnabled(target_, component_->id, std::get<bool>(value));
    } else if (path_.size() == 3) {
        world.setField(target_, component_->id, *field_, value);
    } else {
        // What lies within a list or a record is written as an edit writes it.
        SceneEntity form = authoredFormOf(world, target_);
        form.set(path_, field_->encode(value));
        followValueEdit(world, form, path_);
    }
}

} // namespace diorama
