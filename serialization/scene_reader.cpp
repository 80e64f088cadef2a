#include "serialization/scene_reader.h"

#include "assets/json_strings.h"
#include "assets/utf8.h"
#include "engine/scene/check.h"
#include "engine/scene/conflict.h"
#include "serialization/json/json_writer.h"
#include "serialization/migrations.h"
#include "serialization/spelling.h"
#include "starter.scene.json.h"

#include <algorithm>
#include <map>

namespace diorama {
namespace {

constexpr std::ptrdiff_t kNoItem = -1;

/// How an id, or a reference to one, reads even if it was wrongly written as a number.
std::string idText(const Value& id) {
    return id.isNumber() ? id.digits() : std::string(id.text());
}

/// An entity's extras or the top of a scene, with one more line in its note.
Value withNoteLine(const Value& owner, const std::string& line) {
    const Value old = owner[kNoteKey];
    std::string note(old.text());
    if (!old.isText() && !old.isNull()) {
        appendJson(note, old);
    }
    return owner.with(kNoteKey, note.empty() ? line : note + '\n' + line);
}

/// Gathers entities as they are read, then gives them usable ids and a tree.
class Assembler {
public:
    Assembler(SourceMap& source, const Schema& schema, Diagnostics& diagnostics, const IdMaker& makeId)
        : source_(source), schema_(schema), diagnostics_(diagnostics), makeId_(makeId) {}

    void take(Value item) {
        if (!item.isObject()) {
            extras_.strays.push_back(
                {std::to_string(entities_.size() + extras_.strays.size()), std::move(item)});
            return;
        }

        if (Respelt clean = respellEntity(item, schema_)) {
            item = std::move(*clean);
            isRespelt_ = true;
        }

        SceneEntity& entity = entities_.emplace_back();
        std::vector<Member> unknown;
        for (const Member& member : item.members()) {
            if (const std::string_view key = member.key;
                key != "id" && key != "parent" && !entity.adopt(key, member.value)) {
                unknown.push_back(member);
            }
        }
        if (!unknown.empty()) {
            entity.extras = Value::object(std::move(unknown));
        }
        const Value id = item["id"];
        const bool isUsable = !id.text().empty() && !isMemberId(id.text());
        written_.push_back({idText(id), isUsable ? Value() : id, item["parent"]});
    }

    void startOver() {
        entities_.clear();
        written_.clear();
        extras_ = {};
    }

    bool isRespelt() const { return isRespelt_; }

    Scene finish(const Value& top) {
        keepTop(top);
        keepComments();
        assignIds();
        linkParents();
        breakCycles();
        return {std::move(entities_), parents_, std::move(extras_)};
    }

private:
    struct Written {
        std::string id;

        /// Null unless it was given, and is not text that can be an id.
        Value oddId;

        Value parent;
    };

    std::ptrdiff_t itemWith(std::string_view id) const {
        return std::ptrdiff_t{items_.find(
                   id, [this](std::uint32_t number) { return std::string_view(written_[number - 1].id); })} -
               1;
    }

    void keepTop(const Value& top) {
        const Value version = top["diorama"];
        if (version.isNull()) {
            diagnostics_.push_back(
                {.severity = Severity::Warning,
                 .path = {"diorama"},
                 .message = fmt::format("the format version is missing, so {} is assumed", kFormatVersion)});
        }

        const bool isOurs = version.isNull() || isReadableVersion(version);
        extras_.members = (isOurs ? top.without("diorama") : top).without("entities");

        // Saving puts it into the list, where a lone entity written without brackets belongs.
        if (const Value entities = top["entities"]; !entities.isList() && !entities.isNull()) {
            extras_.strays.push_back({{}, entities});
        }
    }

    void keepComments() {
        std::map<std::optional<std::size_t>, std::string> notes;
        for (const auto& [text, item] : commentsIn(source_.text(), "entities")) {
            std::string& note = notes[item < entities_.size() ? item : std::nullopt];
            note += (note.empty() ? "" : "\n") + validUtf8(text);
        }

        for (const auto& [item, note] : notes) {
            Value& owner = item ? entities_[*item].extras : extras_.members;
            owner = withNoteLine(owner, note);
        }
    }

    void assignIds() {
        items_.reserve(written_.size());
        std::vector<std::size_t> unnamed;

        for (std::size_t item = 0; item < written_.size(); ++item) {
            const std::string& id = written_[item].id;
            const bool isFirst = !id.empty() && itemWith(id) == kNoItem;
            if (isFirst) {
                items_.add(id, static_cast<std::uint32_t>(item + 1));
            }

            if (isFirst && written_[item].oddId.isNull()) {
                entities_[item].id = id;
            } else {
                unnamed.push_back(item);
            }
        }

        // Only now are all the ids known that a new one must avoid.
        for (const std::size_t item : unnamed) {
            replaceId(item);
        }
    }

    void replaceId(std::size_t item) {
        const std::string& wanted = written_[item].id;
        const Value written =
            written_[item].oddId.isNull() && !wanted.empty() ? Value(wanted) : written_[item].oddId;
        const bool repeated = !wanted.empty() && std::cmp_not_equal(itemWith(wanted), item);

        SceneEntity& entity = entities_[item];
        entity.id = written.isNumber() && !repeated ? wanted : freshId();
        source_.addAlias(entity.id, item);
        if (written.isNull()) {
            return;
        }

        Diagnostic error{
            .entity = entity.id, .entityName = entity.name.empty() ? wanted : entity.name, .path = {"id"}};
        if (repeated) {
            error.message = fmt::format("the id '{}' is a duplicate: '{}' has it already", wanted,
                                        entities_[itemWith(wanted)].label());
            error.fix = "give each entity its own";
        } else {
            error.message = "expected text without '/' that is not empty, found " + describe(written);
        }
        diagnostics_.push_back(std::move(error));

        if (wanted != entity.id && written != Value("")) {
            entity.extras = entity.extras.with(kFormerIdKey, written);
        }
    }

    std::string freshId() {
        std::string id;
        do {
            id = makeId_ ? makeId_() : "#" + std::to_string(++counter_);
        } while (itemWith(id) != kNoItem);
        return id;
    }

    void linkParents() {
        parents_.assign(written_.size(), kNoItem);
        for (std::size_t item = 0; item < written_.size(); ++item) {
            const Value& parent = written_[item].parent;
            parents_[item] = parent.isText() ? itemWith(parent.text()) : kNoItem;
            if (parents_[item] == kNoItem && !parent.isNull() && !linkToMember(item, parent.text())) {
                holdParent(item);
            }
        }
    }

    bool linkToMember(std::size_t item, std::string_view parent) {
        const std::ptrdiff_t instance = itemWith(instanceIdOf(parent));
        if (instance == kNoItem || prefabOf(entities_[instance]).empty()) {
            return false;
        }

        parents_[item] = instance;
        entities_[item].set(Path{kInnerParentKey}, std::string(memberKeyOf(parent)));
        return true;
    }

    void breakCycles() {
        std::vector<std::ptrdiff_t> reachedFrom(parents_.size(), kNoItem);
        for (std::ptrdiff_t start = 0; start < std::ssize(parents_); ++start) {
            std::ptrdiff_t item = start;
            for (; item != kNoItem && reachedFrom[item] == kNoItem; item = parents_[item]) {
                reachedFrom[item] = start;
            }
            if (item != kNoItem && reachedFrom[item] == start) {
                holdParent(item);
            }
        }
    }

    /// The entity becomes a root, and keeps the parent that was written until someone moves it.
    void holdParent(std::size_t item) {
        parents_[item] = kNoItem;
        entities_[item].extras =
            entities_[item].extras.without(kInnerParentKey).with("parent", written_[item].parent);
    }

    SourceMap& source_;
    const Schema& schema_;
    Diagnostics& diagnostics_;
    const IdMaker& makeId_;

    std::deque<SceneEntity> entities_;
    std::deque<Written> written_;
    std::vector<std::ptrdiff_t> parents_;
    Scene::Extras extras_;

    /// The first item that was written with each id, counted from 1.
    IdIndex items_;
    std::size_t counter_ = 0;
    bool isRespelt_ = false;
};

} // namespace

std::optional<SceneFile> readScene(SourceMap source, const Schema& schema, Diagnostics& diagnostics,
                                   const IdMaker& makeId, const Progress& progress) {
    Assembler assembler(source, schema, diagnostics, makeId);
    const auto take = [&](Value item, std::size_t offset) {
        assembler.take(std::move(item));
        progress.tell(offset, source.text().size());
    };

    std::optional<Value> top =
        readJson(source, diagnostics, {"entities", take, [&] { assembler.startOver(); }});
    if (!top) {
        return std::nullopt;
    }

    // Under a key in another letter case, the entities have not been taken yet.
    top = respellKeys(*top, std::to_array<std::string_view>({"diorama", "entities", kConflictsKey}))
              .value_or(*top);
    const Value untaken = (*top)["entities"];
    for (const Value& item : untaken.items()) {
        assembler.take(item);
    }

    if (top->find("diorama") == nullptr && top->find("entities") == nullptr) {
        const bool isModel = top->find("asset") != nullptr;
        diagnostics.push_back(
            source.errorAt(0, "this is not a scene, which is an object with \"diorama\" and \"entities\"",
                           isModel ? "it looks like a glTF model: name it as a mesh's source" : ""));
        return std::nullopt;
    }

    Scene scene = assembler.finish(*top);
    if (const Value version = (*top)["diorama"]; isReadableVersion(version)) {
        if (const Result<void> migrated = migrate(scene, static_cast<int>(version.number())); !migrated) {
            diagnostics.push_back(source.errorAt(0, migrated.error()));
            return std::nullopt;
        }
    }

    source.locate(diagnostics);
    return SceneFile{std::move(scene), std::move(source), assembler.isRespelt()};
}

std::optional<SceneFile> readSceneFile(const fs::path& file, const Schema& schema, Diagnostics& diagnostics,
                                       const IdMaker& makeId, const Progress& progress) {
    std::optional<SourceMap> source = readSource(file, diagnostics);
    return source ? readScene(std::move(*source), schema, diagnostics, makeId, progress) : std::nullopt;
}

Scene starterScene(const IdMaker& makeId) {
    Diagnostics none;
    return readScene({"", kStarterSceneJson}, {}, none, makeId).value().scene;
}

std::vector<std::string> madeUpIds(const SourceMap& source) {
    std::vector<std::string> ids;
    for (const auto& [id, item] : source.aliases()) {
        ids.push_back(id);
    }
    std::ranges::sort(ids, {}, [&](const std::string& id) { return source.aliases().at(id); });
    return ids;
}

IdMaker repeatingIds(std::vector<std::string> ids, IdMaker otherwise) {
    return [ids = std::move(ids), otherwise = std::move(otherwise), next = std::size_t{0}]() mutable {
        return next < ids.size() ? ids[next++] : otherwise();
    };
}

} // namespace diorama
