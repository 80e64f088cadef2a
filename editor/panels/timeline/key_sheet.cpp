#include "editor/panels/timeline/key_sheet.h"

#include "editor/commands/nested_edits.h"

namespace diorama {

namespace {

/// Each gets the key by which it merges, since its position may change.
std::vector<Value> keyedItems(const Value& list) {
    std::vector<Value> items;
    for (const Value& item : list.items()) {
        items.push_back(withItemKey(item, itemKey(item, items.size())));
    }
    return items;
}

double timeOf(const Value& key) {
    return key["time"].number();
}

} // namespace

KeySheet::KeySheet(EntitySource& source, const std::string& id)
    : source_(&source), id_(id),
      tracks_(keyedItems(source.valueAt(id, fieldPath("timeline", "tracks")).value)),
      events_(keyedItems(source.valueAt(id, fieldPath("timeline", "events")).value)) {}

std::vector<Value> KeySheet::keysOf(std::size_t row) const {
    return row < tracks_.size() ? keyedItems(tracks_[row]["keys"]) : events_;
}

void KeySheet::setKeys(std::size_t row, std::vector<Value> keys) {
    if (row < tracks_.size()) {
        tracks_[row] = tracks_[row].with("keys", Value::list(std::move(keys)));
    } else {
        events_ = std::move(keys);
    }
}

Value KeySheet::keyAt(const KeyPlace& place) const {
    const std::vector<Value> keys = keysOf(place.row);
    return place.row <= eventRow() && place.index < keys.size() ? keys[place.index] : Value();
}

void KeySheet::replace(const KeyPlace& place, const Value& key) {
    std::vector<Value> keys = keysOf(place.row);
    keys.at(place.index) = key;
    std::erase(keys, Value());
    setKeys(place.row, std::move(keys));
}

KeyPlace KeySheet::setKey(std::size_t row, float time, const Value& value) {
    std::vector<Value> keys = keysOf(row);
    auto key = std::ranges::find(keys, roundedTime(time), timeOf);
    if (key == keys.end() || row == eventRow()) {
        key =
            keys.insert(keys.end(), Value::object({{"key", source_->newId()}, {"time", roundedTime(time)}}));
    }
    *key = key->with(row == eventRow() ? "name" : "value", value);

    const KeyPlace place{row, static_cast<std::size_t>(key - keys.begin())};
    setKeys(row, std::move(keys));
    return sort(place);
}

KeyPlace KeySheet::sort(const KeyPlace& followed) {
    const Value key = keyAt(followed);
    std::vector<Value> keys = keysOf(followed.row);
    std::ranges::stable_sort(keys, {}, timeOf);

    const KeyPlace place{followed.row, static_cast<std::size_t>(std::ranges::find(keys, key) - keys.begin())};
    setKeys(followed.row, std::move(keys));
    return place;
}

std::optional<std::size_t> KeySheet::rowOf(const std::string& target, const std::string& field) const {
    const auto found = std::ranges::find_if(tracks_, [&](const Value& track) {
        const std::string_view own = track["target"]["entity"].text();
        return (own.empty() ? id_ : own) == target && track["field"].text() == field;
    });
    return found != tracks_.end() ? std::optional<std::size_t>(found - tracks_.begin()) : std::nullopt;
}

std::size_t KeySheet::addTrack(const std::string& target, const std::string& field) {
    Value track = Value::object({{"key", source_->newId()}});
    if (target != id_) {
        track = track.with("target", Value::object({{"entity", target}}));
    }
    tracks_.push_back(track.with("field", field));
    return tracks_.size() - 1;
}

void KeySheet::removeTrack(std::size_t row) {
    tracks_.erase(tracks_.begin() + static_cast<std::ptrdiff_t>(row));
}

Edits KeySheet::edits() const {
    Edits edits;
    for (const auto& [field, items] : {std::pair("tracks", &tracks_), {"events", &events_}}) {
        const Path path = fieldPath("timeline", field);
        if (*items != keyedItems(source_->valueAt(id_, path).value)) {
            edits.emplace_back(SetValue{
                id_, path,
                items->empty() && !isMemberId(id_) ? std::nullopt : std::optional(Value::list(*items))});
        }
    }
    return edits;
}

} // namespace diorama
