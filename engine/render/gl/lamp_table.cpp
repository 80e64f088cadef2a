#include "engine/render/gl/lamp_table.h"

#include "engine/render/gl/variant.h"

namespace diorama::gl {

void LampTable::fill(const View& view, std::span<const PlacedLight> lamps,
                     std::span<const glm::vec4> shadows) {
    constexpr std::size_t kEntriesOfALamp = 4;
    clusters_.build(view, lamps);

    entries_.clear();
    for (std::size_t cell = 0; cell < Clusters::kCells; ++cell) {
        entries_.emplace_back(clusters_.starts()[cell], clusters_.starts()[cell + 1], 0, 0);
    }

    for (std::size_t index = 0; index < lamps.size(); ++index) {
        const LightSource& source = lamps[index].lightSource;
        entries_.emplace_back(lamps[index].position, source.range);
        entries_.emplace_back(lamps[index].direction, source.fullCone);
        entries_.emplace_back(source.radiance, source.edgeCone);
        entries_.push_back(shadows[index]);
    }

    // Four to an entry. Each is where its lamp begins.
    const std::span<const std::uint16_t> items = clusters_.lampIndices();
    firstItem_ = entries_.size();
    entries_.resize(firstItem_ + (items.size() + 3) / 4);
    for (std::size_t item = 0; item < items.size(); ++item) {
        entries_[firstItem_ + item / 4][static_cast<int>(item % 4)] =
            static_cast<float>(Clusters::kCells + items[item] * kEntriesOfALamp);
    }
    table_.fill(kLampTableUnit, std::as_bytes(std::span(entries_)));
}

void LampTable::supply(const Program& program, const View& view) const {
    bindTexture(kLampTableUnit, table_.texture());
    program.set("firstLampItem", static_cast<int>(firstItem_));
    program.set("toClusters", view.viewProjection());
    program.set("toClusterDepth", clusters_.toDepth());
}

} // namespace diorama::gl
