#pragma once

#include "assets/json_strings.h"
#include "serialization/entity_reader.h"
#include "serialization/scene_reader.h"
#include <map>

namespace diorama {

/// Gathers entities in the order of their file, then gives them usable ids and a tree.
class SceneAssembler {
public:
    SceneAssembler(SourceMap& source, Diagnostics& diagnostics, const IdMaker& makeId)
        : source_(source), diagnostics_(diagnostics), makeId_(makeId) {}

    /// Takes all that it has read.
    void take(EntityReader& reader);
    void startOver() { read_ = {}; }

    /// They become notes.
    void noteComments(std::vector<JsonComment> comments) { comments_ = std::move(comments); }

    bool isRespelt() const { return isRespelt_; }

    Scene finish(const Value& top);

private:
    static constexpr std::ptrdiff_t kNoItem = -1;

    struct Read {
        /// Each has the id that it asks for, until the scene is finished.
        std::deque<SceneEntity> entities;

        /// The first item that was written with each id, counted from 1.
        IdIndex items;
        std::vector<std::ptrdiff_t> parents;

        /// The items that need another id, each with its odd one.
        std::vector<std::pair<std::size_t, Value>> unnamed;

        /// The items whose parents did not stand before them, in order.
        std::vector<std::pair<std::size_t, Value>> unlinked;
        Scene::Extras extras;
    };

    void add(WrittenEntity& written);
    std::ptrdiff_t itemWith(std::string_view id) const;

    void keepTop(const Value& top);
    void keepComments();

    /// By item.
    std::map<std::size_t, std::string> chooseNewIds();
    void reportId(std::size_t item, const Value& oddId, const std::string& newId);
    std::string freshId();

    void linkParents();
    bool linkToMember(std::size_t item, std::string_view parent);
    void breakCycles();
    void holdParent(std::size_t item);

    SourceMap& source_;
    Diagnostics& diagnostics_;
    const IdMaker& makeId_;

    Read read_;
    std::vector<JsonComment> comments_;
    std::size_t counter_ = 0;
    bool isRespelt_ = false;
};

} // namespace diorama
