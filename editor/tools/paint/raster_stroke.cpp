#include "editor/tools/paint/raster_stroke.h"

namespace diorama {

RasterStroke::RasterStroke(std::string id, std::string component, std::string field,
                           const PaintedRaster& start)
    : id_(std::move(id)), component_(std::move(component)), field_(std::move(field)), start_(start),
      wanted_(start.result()) {}

Raster& RasterStroke::touch(const Dab& dab) {
    Raster::forEachPlace(dab.first(wanted_) / Raster::kTileSide, dab.last(wanted_) / Raster::kTileSide,
                         [&](glm::ivec2 tile) { unpacked_.emplace(tile.x, tile.y); });
    return wanted_;
}

void RasterStroke::show(EntitySource& source) {
    if (unpacked_.empty()) {
        return;
    }

    // An unchanged tile keeps its text, even if that is damaged or was packed by another zlib.
    for (const auto& [column, row] : std::exchange(unpacked_, {})) {
        Member tile = start_.strokeFor(wanted_, {column, row}, isMemberId(id_));
        if (wanted_.tileEquals({column, row}, start_.result())) {
            tiles_.erase(tile.key);
        } else {
            tiles_[tile.key] = std::move(tile.value);
        }
    }

    std::vector<Member> members;
    std::map<std::string, Value> fresh = tiles_;
    const auto add = [&](const std::string& key, const Value& text) {
        if (!text.isNull()) {
            members.push_back({key, text});
        }
    };
    for (const auto& [key, text] : start_.strokes().members()) {
        const auto changed = fresh.extract(key);
        add(key, changed ? changed.mapped() : text);
    }
    for (const auto& [key, text] : fresh) {
        add(key, text);
    }
    source.audition(id_, component_, {{field_, Value::taking(members)}});
}

bool RasterStroke::finish(EntitySource& source, const QString& label, Gesture gesture) {
    show(source);

    Change change{.label = label, .gesture = gesture};
    for (const auto& [key, text] : tiles_) {
        change.edits.emplace_back(SetValue{id_, fieldPath(component_, field_) / key,
                                           text.isNull() ? std::nullopt : std::optional(text)});
    }
    if (!tiles_.empty()) {
        source.submit(std::move(change));
    }
    cancel(source);
    return !tiles_.empty();
}

} // namespace diorama
