#pragma once

#include "assets/raster.h"
#include "engine/schema/describe.h"

#include <set>

namespace diorama {

/// A raster with an author's strokes on it. Those are stored as an object with one text for each tile that
/// they have touched, so an edit, a journal and a merge all deal in single tiles.
///
/// A key is "257x257 3,4": the raster's size, and the tile's column and row. A text is what the strokes add
/// to each number, as 32-bit differences from the number before, packed with zlib and then as Base64.
class PaintedRaster {
public:
    PaintedRaster() = default;
    explicit PaintedRaster(const Raster& base) : base_(base), ground_(base), result_(base) {}

    /// It decodes only the tiles that have changed. Those of another size are resampled, so they stay where
    /// they were.
    void update(const Value& strokes);

    const Raster& result() const { return result_; }
    const Value& strokes() const { return strokes_; }

    /// The keys whose texts cannot be read. They count as untouched.
    const std::set<std::string>& damaged() const { return damaged_; }

    /// The member that makes a tile as `wanted` has it. If that takes no stroke, its value is null unless it
    /// `overrides` one.
    Member strokeFor(const Raster& wanted, glm::ivec2 tile, bool overrides = false) const;

private:
    void start(const Value& strokes);
    void apply(const std::string& key, const Value& text);
    void resample(const std::string& key, const Value& text);

    Raster base_;

    /// With the strokes of other sizes.
    Raster ground_;
    Raster result_;
    Value strokes_;
    std::set<std::string> damaged_;
};

/// The field for such strokes.
FieldShape<Value> strokesField();

Diagnostic damagedStrokeError(const World& world, Entity entity, const Path& field, const std::string& key);

} // namespace diorama
